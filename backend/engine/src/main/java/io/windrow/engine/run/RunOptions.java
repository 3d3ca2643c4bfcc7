package io.windrow.engine.run;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.order.PackingRules;
import io.windrow.engine.order.Weights;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a caller asks of a run. A null takes its default or, when resuming, the earlier run's value.
 *
 * @param epochs as the caller wrote it, since JSON's null (never ending) differs from leaving it out
 */
public record RunOptions(
        @Nullable Integer batchSize,
        @Nullable Long maxTokens,
        @Nullable Integer sortWindow,
        @Nullable Boolean orderByLength,
        @Nullable TooLong tooLong,
        @Nullable Integer batchMultiple,
        @Nullable Long seed,
        @Nullable ShuffleMode shuffle,
        @Nullable Integer blockSize,
        @Nullable Integer windowBlocks,
        @Nullable JsonNode epochs,
        @Nullable Boolean dropLast) {
    private static final int DEFAULT_BLOCK_SIZE = 64;
    private static final int DEFAULT_WINDOW_BLOCKS = 200;
    private static final int DEFAULT_SORT_WINDOW = 10_000;

    /** Checks the options that decide the order of a new run, and fills in their defaults. */
    RunOrder order(long numSamples, @Nullable Weights weights) {
        ShuffleMode mode = Objects.requireNonNullElse(shuffle, ShuffleMode.FULL);
        boolean blocks = mode == ShuffleMode.BLOCK;
        if (!blocks && (blockSize != null || windowBlocks != null)) {
            throw invalid(
                    blockSize != null ? "block_size" : "window_blocks",
                    "goes only with shuffle 'block'. Remove it, or set that shuffle.");
        }
        if ((batchSize == null) == (maxTokens == null)) {
            throw invalid(
                    "batch_size",
                    batchSize == null
                            ? "is missing. Give the number of samples in a step, over all ranks, or max_tokens."
                            : "does not go with max_tokens. Give one of them.");
        }
        return new RunOrder(
                Algorithm.NEWEST,
                weights == null ? numSamples : weights.epochSize(),
                mode,
                Objects.requireNonNullElse(seed, 0L),
                blocks ? Objects.requireNonNullElse(blockSize, DEFAULT_BLOCK_SIZE) : null,
                blocks ? Objects.requireNonNullElse(windowBlocks, DEFAULT_WINDOW_BLOCKS) : null,
                weights,
                packing(mode));
    }

    private @Nullable PackingRules packing(ShuffleMode mode) {
        boolean hasBudget = maxTokens != null;
        boolean sorts = Objects.requireNonNullElse(orderByLength, hasBudget);
        if (!hasBudget && (tooLong != null || batchMultiple != null)) {
            throw invalid(tooLong != null ? "too_long" : "batch_multiple", "goes only with max_tokens. Remove it.");
        }
        if (!hasBudget && !sorts) {
            if (sortWindow != null) {
                throw invalid("sort_window", "goes only with max_tokens or order_by_length. Remove it.");
            }
            return null;
        }
        return new PackingRules(
                maxTokens,
                Objects.requireNonNullElse(hasBudget ? batchMultiple : batchSize, 1),
                Objects.requireNonNullElse(sortWindow, DEFAULT_SORT_WINDOW),
                sorts,
                tooLong != TooLong.ALONE,
                !hasBudget && !Objects.requireNonNullElse(dropLast, false),
                mode != ShuffleMode.NONE);
    }

    /** The checked number of epochs, or null for a run that never ends. */
    @Nullable
    Long epochsOr(@Nullable Long fallback, long samples) {
        if (epochs == null || epochs.isNull()) {
            return epochs == null ? fallback : null;
        }
        long most = ValueWriter.MAX_SAFE_INTEGER / Math.max(1, samples);
        if (!epochs.isIntegralNumber()
                || !epochs.canConvertToLong()
                || epochs.longValue() < 1
                || epochs.longValue() > most) {
            throw invalid(
                    "epochs",
                    "is %s. Give a whole number from 1 to %d, or null for a run that never ends."
                            .formatted(Wording.brief(epochs), most));
        }
        return epochs.longValue();
    }

    static WindrowException invalid(String field, String sentence) {
        return WindrowException.field(ErrorCode.INVALID_REQUEST, "/" + field, field + " " + sentence);
    }
}
