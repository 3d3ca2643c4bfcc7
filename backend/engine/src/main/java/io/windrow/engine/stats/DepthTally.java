package io.windrow.engine.stats;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The finite distances of one frame, in the camera's own unit. As in LeRobot, a 0 counts like any other value.
 *
 * @param sample some of them, for the quantiles
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record DepthTally(DoubleSummaryStatistics all, double squares, double[] sample) {
    private static final int SAMPLED_PIXELS = 4096;

    static DepthTally of(float[] values) {
        DoubleSummaryStatistics all = new DoubleSummaryStatistics();
        double squares = 0;
        for (float value : values) {
            if (Float.isFinite(value)) {
                all.accept(value);
                squares += (double) value * value;
            }
        }
        IntStream sampled = values.length <= SAMPLED_PIXELS
                ? IntStream.range(0, values.length)
                : new SplittableRandom(Double.hashCode(squares)).ints(SAMPLED_PIXELS, 0, values.length);
        return new DepthTally(
                all,
                squares,
                sampled.mapToDouble(pixel -> values[pixel])
                        .filter(Double::isFinite)
                        .toArray());
    }

    static ColumnSummary summary(List<DepthTally> frames) {
        DoubleSummaryStatistics all = new DoubleSummaryStatistics();
        frames.forEach(frame -> all.combine(frame.all));
        double mean = all.getSum() / (double) all.getCount();
        double variance =
                frames.stream().mapToDouble(DepthTally::squares).sum() / (double) all.getCount() - mean * mean;
        double[] sorted = frames.stream()
                .flatMapToDouble(frame -> Arrays.stream(frame.sample))
                .sorted()
                .toArray();
        return ColumnSummary.of(
                frames.size(),
                List.of(new Distribution(
                        all.getMin(),
                        all.getMax(),
                        mean,
                        Math.sqrt(Math.max(0, variance)),
                        Distribution.quantiles(sorted.length, rank -> sorted[(int) rank]))));
    }
}
