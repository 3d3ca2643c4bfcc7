package io.windrow.server.runs;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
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
        int batchSize,
        @Nullable Long epochs,
        boolean dropLast,
        @Nullable String weights) {
    private static final int DEFAULT_BLOCK_SIZE = 64;
    private static final int DEFAULT_WINDOW_BLOCKS = 200;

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
        if (request.batchSize() == null) {
            throw invalid("batch_size", "is missing. Give the number of samples in a step, over all ranks.");
        }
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
                weights == null ? null : weights.toJson().toString());
    }

    /** The settings of a run that goes on from this one. Only those that leave the order alone may change. */
    RunSettings resumed(NewRun request) {
        requireSame("seed", request.seed(), seed);
        requireSame("shuffle", request.shuffle(), shuffle);
        requireSame("block_size", request.blockSize(), blockSize);
        requireSame("window_blocks", request.windowBlocks(), windowBlocks);
        return new RunSettings(
                samples,
                algorithm,
                shuffle,
                seed,
                blockSize,
                windowBlocks,
                Objects.requireNonNullElse(request.batchSize(), batchSize),
                epochs(request, epochs, samples),
                Objects.requireNonNullElse(request.dropLast(), dropLast),
                weights);
    }

    Steps steps(Position start) {
        if (algorithm != Shuffle.ALGORITHM) {
            throw new WindrowException(
                    ErrorCode.CONFLICT, "This run was made by a newer release of Windrow. Upgrade this server.");
        }
        Shuffle order = weights == null
                ? order(seed)
                : new WeightedOrder(Weights.fromJson(JsonMapper.shared().readTree(weights)), seed, this::order);
        return new Steps(samples, order, batchSize, dropLast, epochs, start);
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
        return String.valueOf(value).toLowerCase(Locale.ROOT);
    }

    private static WindrowException invalid(String field, String sentence) {
        return WindrowException.field(ErrorCode.INVALID_REQUEST, "/" + field, field + " " + sentence);
    }
}
