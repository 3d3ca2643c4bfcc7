package io.windrow.server.runs;

import io.windrow.engine.run.ShuffleMode;
import io.windrow.engine.run.TooLong;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An order over a version's samples, cut into steps.
 *
 * @param epochs null for a run that never ends, whose {@code totalSteps} is null too, as it is for a long run by length
 * @param fromRun the run that has {@code fromCheckpoint}; it may have been deleted since
 * @param dropped in a run by length, the first epoch's samples that are in no batch
 */
record Run(
        UUID id,
        UUID version,
        @Nullable String name,
        JsonNode labels,
        @Nullable Integer batchSize,
        @Nullable Long maxTokens,
        @Nullable Integer sortWindow,
        boolean orderByLength,
        @Nullable TooLong tooLong,
        @Nullable Integer batchMultiple,
        @Nullable Long dropped,
        long seed,
        ShuffleMode shuffle,
        @Nullable Integer blockSize,
        @Nullable Integer windowBlocks,
        @Nullable Long epochs,
        boolean dropLast,
        @Nullable Long totalSteps,
        @Nullable UUID fromCheckpoint,
        Instant createdAt,
        @Nullable String author,
        @Nullable UUID fromRun) {

    String label() {
        return "run '" + (name == null ? id : name) + "'";
    }
}
