package io.windrow.server.runs;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A place in a run, and the trainer's state there.
 *
 * @param step the next step to read
 * @param position how many samples of {@code epoch} have been read
 * @param state base64; a list leaves out a large one, which the checkpoint's own route gives
 */
record Checkpoint(
        UUID id,
        UUID run,
        long step,
        long epoch,
        long position,
        @Nullable String name,
        String fingerprint,
        @Nullable String state,
        int stateBytes,
        Instant createdAt) {}
