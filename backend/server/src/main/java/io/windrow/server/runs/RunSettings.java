package io.windrow.server.runs;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.order.PackingRules;
import io.windrow.engine.order.Position;
import io.windrow.engine.order.Shuffle;
import io.windrow.engine.order.Steps;
import io.windrow.engine.order.WeightedOrder;
import io.windrow.engine.order.Weights;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import io.windrow.engine.version.Manifest;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What decides a run's steps, apart from where it starts.
 *
 * @param samples in an epoch
 * @param algorithm the version of the shuffle's algorithm
 */
@jakarta.persistence.Embeddable
record RunSettings(
        long samples,
        int algorithm,
        @Enumerated(EnumType.STRING) Run.ShuffleName shuffle,
        long seed,
        @Nullable Integer blockSize,
        @Nullable Integer windowBlocks,
        @Nullable Integer batchSize,
        @Nullable Long epochs,
        boolean dropLast,
        @Nullable String weights,
        @Nullable String packing) {
    private static final int DEFAULT_BLOCK_SIZE = 64;
    private static final int DEFAULT_WINDOW_BLOCKS = 200;
    private static final int DEFAULT_SORT_WINDOW = 10_000;

    static RunSettings fresh(NewRun request, Manifest version) {
        Weights weights = version.weights();
        long samples = weights == null ? version.numSamples() : weights.epochSize();
        Run.ShuffleName shuffle = Objects.requireNonNullElse(request.shuffle(), Run.ShuffleName.FULL);
        boolean blocks = shuffle == Run.ShuffleName.BLOCK;
        if (!blocks && (request.blockSize() != null || request.windowBlocks() != null)) {
            throw invalid(
                    request.blockSize() != null ? "block_size" : "window_blocks",
                    "goes only with shuffle 'block'. Remove it, or set that shuffle.");
        }
        if ((request.batchSize() == null) == (request.maxTokens() == null)) {
            throw invalid(
                    "batch_size",
                    request.batchSize() == null
                            ? "is missing. Give the number of samples in a step, over all ranks, or max_tokens."
                            : "does not go with max_tokens. Give one of them.");
        }
        PackingRules rules = rules(request, shuffle);
        return new RunSettings(
                samples,
                Shuffle.ALGORITHM,
                shuffle,
                Objects.requireNonNullElse(request.seed(), 0L),
                blocks ? Objects.requireNonNullElse(request.blockSize(), DEFAULT_BLOCK_SIZE) : null,
                blocks ? Objects.requireNonNullElse(request.windowBlocks(), DEFAULT_WINDOW_BLOCKS) : null,
                request.batchSize(),
                epochs(request, 1L, samples),
                Objects.requireNonNullElse(request.dropLast(), false),
                weights == null ? null : weights.toJson().toString(),
                rules == null ? null : rules.toJson());
    }

    private static @Nullable PackingRules rules(NewRun request, Run.ShuffleName shuffle) {
        boolean hasBudget = request.maxTokens() != null;
        boolean sorts = Objects.requireNonNullElse(request.orderByLength(), hasBudget);
        if (!hasBudget && (request.tooLong() != null || request.batchMultiple() != null)) {
            throw invalid(
                    request.tooLong() != null ? "too_long" : "batch_multiple", "goes only with max_tokens. Remove it.");
        }
        if (!hasBudget && !sorts) {
            if (request.sortWindow() != null) {
                throw invalid("sort_window", "goes only with max_tokens or order_by_length. Remove it.");
            }
            return null;
        }
        return new PackingRules(
                request.maxTokens(),
                Objects.requireNonNullElse(hasBudget ? request.batchMultiple() : request.batchSize(), 1),
                Objects.requireNonNullElse(request.sortWindow(), DEFAULT_SORT_WINDOW),
                sorts,
                request.tooLong() != Run.TooLong.ALONE,
                !hasBudget && !Objects.requireNonNullElse(request.dropLast(), false),
                shuffle != Run.ShuffleName.NONE);
    }

    /** Null unless its batches depend on lengths. */
    @Nullable
    PackingRules rules() {
        return packing == null ? null : PackingRules.fromJson(packing);
    }

    /** The settings by length, as requests spell them. */
    record ByLength(
            @Nullable Long maxTokens,
            @Nullable Integer sortWindow,
            boolean orderByLength,
            Run.@Nullable TooLong tooLong,
            @Nullable Integer batchMultiple) {}

    ByLength byLength() {
        PackingRules rules = rules();
        if (rules == null || rules.maxTokens() == null) {
            return new ByLength(null, rules == null ? null : (Integer) rules.sortWindow(), rules != null, null, null);
        }
        return new ByLength(
                rules.maxTokens(),
                rules.sortWindow(),
                rules.orderByLength(),
                rules.dropsTooLong() ? Run.TooLong.DROP : Run.TooLong.ALONE,
                rules.unit());
    }

    /** The settings of a run that goes on from this one. Only those that leave the order alone may change. */
    RunSettings resumed(NewRun request) {
        requireSame("seed", request.seed(), seed);
        requireSame("shuffle", request.shuffle(), shuffle);
        requireSame("block_size", request.blockSize(), blockSize);
        requireSame("window_blocks", request.windowBlocks(), windowBlocks);
        ByLength kept = byLength();
        requireSame("max_tokens", request.maxTokens(), kept.maxTokens());
        requireSame("sort_window", request.sortWindow(), kept.sortWindow());
        requireSame("order_by_length", request.orderByLength(), kept.orderByLength());
        requireSame("too_long", request.tooLong(), kept.tooLong());
        requireSame("batch_multiple", request.batchMultiple(), kept.batchMultiple());
        if (packing != null) {
            requireSame("batch_size", request.batchSize(), batchSize);
            requireSame("drop_last", request.dropLast(), dropLast);
        }
        return new RunSettings(
                samples,
                algorithm,
                shuffle,
                seed,
                blockSize,
                windowBlocks,
                request.batchSize() == null ? batchSize : request.batchSize(),
                epochs(request, epochs, samples),
                Objects.requireNonNullElse(request.dropLast(), dropLast),
                weights,
                packing);
    }

    /** Those of a run with a plain batch size. */
    Steps steps(Position start) {
        return new Steps(samples, order(), Objects.requireNonNull(batchSize), dropLast, epochs, start);
    }

    /** Equal for runs by length that cut one version into the same batches. */
    String orderIdentity() {
        return Arrays.asList(samples, algorithm, shuffle, seed, blockSize, windowBlocks, weights, packing)
                .toString();
    }

    Shuffle order() {
        if (algorithm != Shuffle.ALGORITHM) {
            throw new WindrowException(
                    ErrorCode.CONFLICT, "This run was made by a newer release of Windrow. Upgrade this server.");
        }
        return weights == null
                ? order(seed)
                : new WeightedOrder(Weights.fromJson(JsonMapper.shared().readTree(weights)), seed, this::order);
    }

    private Shuffle order(long seed) {
        return switch (shuffle) {
            case FULL -> new Shuffle.Full(seed);
            case NONE -> new Shuffle.None();
            case BLOCK ->
                new Shuffle.Block(seed, Objects.requireNonNull(blockSize), Objects.requireNonNull(windowBlocks));
        };
    }

    private static @Nullable Long epochs(NewRun request, @Nullable Long fallback, long samples) {
        JsonNode given = request.epochs();
        if (given == null || given.isNull()) {
            return given == null ? fallback : null;
        }
        long most = ValueWriter.MAX_SAFE_INTEGER / Math.max(1, samples);
        if (!given.isIntegralNumber()
                || !given.canConvertToLong()
                || given.longValue() < 1
                || given.longValue() > most) {
            throw invalid(
                    "epochs",
                    "is %s. Give a whole number from 1 to %d, or null for a run that never ends."
                            .formatted(Wording.brief(given), most));
        }
        return given.longValue();
    }

    private static void requireSame(String field, @Nullable Object given, @Nullable Object inherited) {
        if (given != null && !given.equals(inherited)) {
            throw invalid(
                    field,
                    "is %s, and the checkpoint's run has %s. Leave it out: a resumed run keeps its order."
                            .formatted(spelling(given), spelling(inherited)));
        }
    }

    private static String spelling(@Nullable Object value) {
        return Objects.toString(value, "none").toLowerCase(Locale.ROOT);
    }

    private static WindrowException invalid(String field, String sentence) {
        return WindrowException.field(ErrorCode.INVALID_REQUEST, "/" + field, field + " " + sentence);
    }
}
