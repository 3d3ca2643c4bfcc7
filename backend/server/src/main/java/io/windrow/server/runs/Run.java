package io.windrow.server.runs;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An order over a version's samples, cut into steps.
 *
 * @param epochs null for a run that never ends, whose {@code totalSteps} is null too
 */
record Run(
        UUID id,
        UUID version,
        @Nullable String name,
        JsonNode labels,
        int batchSize,
        long seed,
        ShuffleName shuffle,
        @Nullable Integer blockSize,
        @Nullable Integer windowBlocks,
        @Nullable Long epochs,
        boolean dropLast,
        @Nullable Long totalSteps,
        @Nullable UUID fromCheckpoint,
        Instant createdAt) {

    enum ShuffleName {
        FULL,
        BLOCK,
        NONE
    }

    String label() {
        return "run '" + (name == null ? id : name) + "'";
    }
}
