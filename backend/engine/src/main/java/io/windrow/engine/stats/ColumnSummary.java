package io.windrow.engine.stats;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column's statistics. Each list has one value per dimension, or per colour channel; it is null where a
 * dimension has no finite value.
 *
 * @param count the rows that gave a value, or the frames sampled
 */
public record ColumnSummary(
        long count,
        List<@Nullable Double> min,
        List<@Nullable Double> max,
        List<@Nullable Double> mean,
        List<@Nullable Double> std,
        List<@Nullable Double> q01,
        List<@Nullable Double> q10,
        List<@Nullable Double> q50,
        List<@Nullable Double> q90,
        List<@Nullable Double> q99) {
    static ColumnSummary of(long count, List<Distribution> dimensions) {
        return new ColumnSummary(
                count,
                each(dimensions, Distribution::min),
                each(dimensions, Distribution::max),
                each(dimensions, Distribution::mean),
                each(dimensions, Distribution::std),
                each(dimensions, dimension -> dimension.quantiles().get(0)),
                each(dimensions, dimension -> dimension.quantiles().get(1)),
                each(dimensions, dimension -> dimension.quantiles().get(2)),
                each(dimensions, dimension -> dimension.quantiles().get(3)),
                each(dimensions, dimension -> dimension.quantiles().get(4)));
    }

    private static List<@Nullable Double> each(List<Distribution> dimensions, Function<Distribution, Double> measure) {
        List<@Nullable Double> values = new ArrayList<>();
        dimensions.stream().map(measure).forEach(value -> values.add(Double.isFinite(value) ? value : null));
        return values;
    }
}
