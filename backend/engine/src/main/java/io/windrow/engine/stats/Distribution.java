package io.windrow.engine.stats;

import java.util.List;
import java.util.function.LongToDoubleFunction;

/** The statistics of one dimension. What is unknown is NaN. */
record Distribution(double min, double max, double mean, double std, List<Double> quantiles) {
    private static final List<Double> LEVELS = List.of(0.01, 0.10, 0.50, 0.90, 0.99);

    /** Interpolates linearly between ranks, as NumPy does by default. */
    static List<Double> quantiles(long count, LongToDoubleFunction valueOfRank) {
        return LEVELS.stream()
                .map(level -> {
                    if (count == 0) {
                        return Double.NaN;
                    }
                    double rank = level * (count - 1);
                    double below = valueOfRank.applyAsDouble((long) rank);
                    return below
                            + (rank - Math.floor(rank)) * (valueOfRank.applyAsDouble((long) Math.ceil(rank)) - below);
                })
                .toList();
    }
}
