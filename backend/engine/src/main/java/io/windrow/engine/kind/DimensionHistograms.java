package io.windrow.engine.kind;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one dimension of a transformed column is distributed. A histogram is null if there is no finite value.
 *
 * @param before also null if the dimension is made of several stored ones, as that of a converted rotation is
 * @param warning if it is normalised, and has no spread or an outlier sets its range
 */
public record DimensionHistograms(
        int position,
        @Nullable String name,
        @Nullable Bins before,
        @Nullable Bins after,
        @Nullable String warning) {
    /** Counts in bins of equal width, from the least value to the greatest. */
    public record Bins(double min, double max, List<Integer> counts) {}
}
