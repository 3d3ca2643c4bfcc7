package io.windrow.server.jobs;

import io.windrow.server.http.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Long work, as the API shows it. */
public record Job(
        UUID id,
        String type,
        String title,
        State state,
        boolean cancelRequested,
        JobProgress progress,
        List<JobWarning> warnings,
        @Nullable JsonNode result,
        @Nullable Problem error,
        Instant createdAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable String author) {

    public enum State {
        QUEUED,
        RUNNING,
        SUCCEEDED,
        FAILED,
        CANCELLED;

        /** As the job table spells it. */
        String stored() {
            return name().toLowerCase(Locale.ROOT);
        }

        public boolean hasEnded() {
            return this != QUEUED && this != RUNNING;
        }
    }

    /** {@code total} is 0 while it is unknown. */
    public record JobProgress(long done, long total, String unit) {
        static final JobProgress NONE = new JobProgress(0, 0, "");
    }

    public record JobWarning(String code, String detail) {}
}
