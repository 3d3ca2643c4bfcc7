package io.windrow.engine.kind;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.stream.LongStream;

/**
 * How long a version's samples are.
 *
 * @param edges one more than there are counts; a bin holds its lower edge and not its upper one
 */
public record Lengths(long total, long shortest, long longest, List<Long> edges, List<Long> counts) {
    private static final int MOST_BINS = 48;

    public static Lengths of(long samples, LongToIntFunction length) {
        var all = LongStream.range(0, samples).mapToInt(length).summaryStatistics();
        if (samples == 0) {
            return new Lengths(0, 0, 0, List.of(0L), List.of());
        }
        long width = LongStream.iterate(1, power -> 10 * power)
                .flatMap(power -> LongStream.of(power, 2 * power, 5 * power))
                .filter(round -> round * MOST_BINS > all.getMax() - all.getMin())
                .findFirst()
                .orElseThrow();
        long first = all.getMin() / width;
        long[] counts = new long[(int) (all.getMax() / width - first + 1)];
        LongStream.range(0, samples).forEach(sample -> counts[(int) (length.applyAsInt(sample) / width - first)]++);
        return new Lengths(
                all.getSum(),
                all.getMin(),
                all.getMax(),
                LongStream.rangeClosed(first, first + counts.length)
                        .map(bin -> bin * width)
                        .boxed()
                        .toList(),
                Arrays.stream(counts).boxed().toList());
    }
}
