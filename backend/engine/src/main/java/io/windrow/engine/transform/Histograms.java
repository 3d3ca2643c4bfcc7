package io.windrow.engine.transform;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.kind.DimensionHistograms;
import io.windrow.engine.stats.ColumnSummary;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Counts the values of a transformed column's dimensions, before the steps and after them, in a random choice of samples. */
final class Histograms {
    private static final int MOST_SAMPLES = 4096;
    private static final int MOST_NUMBERS = 1 << 21;
    private static final int MOST_DIMENSIONS = 128;
    private static final int BINS = 32;

    private Histograms() {}

    static List<DimensionHistograms> of(
            Flow flow, Chain chain, WindowSource source, List<ColumnSummary> fitted, ColumnCache cache) {
        Layout layout = flow.layout();
        int widest = chain.inputs.values().stream().mapToInt(Layout::width).reduce(layout.width(), Math::max);
        int most = Math.max(1, Math.min(MOST_SAMPLES, MOST_NUMBERS / layout.steps() / widest));
        LongStream samples = source.count() <= most
                ? LongStream.range(0, source.count())
                : new SplittableRandom(0).longs(most, 0, source.count());
        Block block = new Block(source, samples.sorted().toArray(), fitted, cache);
        BitSet padding = block.padding(layout);
        double[] after = flow.values().apply(block);
        Map<String, double[]> before = new HashMap<>();
        int slots = block.samples().length * layout.steps();
        return IntStream.range(0, layout.width())
                .filter(at -> layout.dimensions().get(at).isReal())
                .limit(MOST_DIMENSIONS)
                .mapToObj(at -> {
                    Layout.Dimension dimension = layout.dimensions().get(at);
                    String column = dimension.column();
                    return new DimensionHistograms(
                            at,
                            dimension.name(),
                            column == null
                                    ? null
                                    : count(
                                            before.computeIfAbsent(column, block::windows),
                                            slots,
                                            dimension.position(),
                                            padding),
                            count(after, slots, at, padding),
                            Optional.ofNullable(dimension.scaling())
                                    .flatMap(scaling -> scaling.warning(fitted))
                                    .orElse(null));
                })
                .toList();
    }

    private static DimensionHistograms.@Nullable Bins count(double[] all, int slots, int position, BitSet padding) {
        double[] values = IntStream.range(0, slots)
                .filter(slot -> !padding.get(slot))
                .mapToDouble(slot -> all[slot * (all.length / slots) + position])
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        if (values.length == 0) {
            return null;
        }
        double range = values[values.length - 1] - values[0];
        int[] counts = new int[BINS];
        for (double value : values) {
            counts[range == 0 ? BINS / 2 : (int) Math.min(BINS - 1, BINS * (value - values[0]) / range)]++;
        }
        return new DimensionHistograms.Bins(
                values[0],
                values[values.length - 1],
                Arrays.stream(counts).boxed().toList());
    }
}
