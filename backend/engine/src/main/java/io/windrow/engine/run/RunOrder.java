package io.windrow.engine.run;

import io.windrow.engine.order.PackingRules;
import io.windrow.engine.order.Weights;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The settings that decide the order of a run's samples. A resumed run keeps all of them.
 *
 * @param algorithm picks the code that turns these settings into steps
 * @param samples in one epoch
 * @param weights null unless the version draws from several parts
 * @param packing null unless batches depend on the samples' lengths
 */
public record RunOrder(
        int algorithm,
        long samples,
        ShuffleMode shuffle,
        long seed,
        @Nullable Integer blockSize,
        @Nullable Integer windowBlocks,
        @Nullable Weights weights,
        @Nullable PackingRules packing) {

    /** The packing rules in the terms of {@link RunOptions}. */
    public record ByLength(
            @Nullable Long maxTokens,
            @Nullable Integer sortWindow,
            boolean orderByLength,
            @Nullable TooLong tooLong,
            @Nullable Integer batchMultiple) {}

    public ByLength byLength() {
        if (packing == null) {
            return new ByLength(null, null, false, null, null);
        }
        if (packing.maxTokens() == null) {
            return new ByLength(null, packing.sortWindow(), true, null, null);
        }
        return new ByLength(
                packing.maxTokens(),
                packing.sortWindow(),
                packing.orderByLength(),
                packing.dropsTooLong() ? TooLong.DROP : TooLong.ALONE,
                packing.unit());
    }

    /** A cache key. It is equal for runs by length that cut one version into the same batches. */
    String identity() {
        return Arrays.asList(
                        samples,
                        algorithm,
                        shuffle,
                        seed,
                        blockSize,
                        windowBlocks,
                        weights == null ? null : weights.toJson(),
                        packing == null ? null : packing.toJson())
                .toString();
    }
}
