package io.windrow.server.jobs;

import io.windrow.engine.job.Progress;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One attempt at a job, as its handler sees it. */
public interface JobContext {
    UUID id();

    /** Counts from 1, and rises each time a server takes the job over. */
    int attempt();

    /** Who submitted the job, if that is known. */
    @Nullable
    String author();

    Progress progress();

    /**
     * Runs the job's last database work and marks the job succeeded with the result, in one transaction.
     * It rolls back and throws {@code CANCELLED} if the job was cancelled or has lost its lease.
     */
    <R> R commit(Supplier<R> work);
}
