package io.windrow.server.jobs;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One type of job; a feature registers it as a bean. A job runs again if its server dies, so
 * {@link #run} must cope with what an earlier attempt left behind.
 *
 * @param <I> a record that is stored as JSON, and that later releases must still read
 */
public interface JobHandler<I> {
    /** A stable name, such as {@code import}. */
    String type();

    Class<I> inputType();

    /** The lane of the jobs that write to a table. */
    static String laneOf(String table) {
        return "table " + table;
    }

    /** A few words for the job list. */
    String title(I input);

    /** Jobs in the same lane run one at a time and in order, across all replicas. Null means no lane. */
    default @Nullable String lane(I input) {
        return null;
    }

    /** The tables and uploads that must not be deleted while the job is open. A pinned version keeps its own tables. */
    default Set<String> uses(I input) {
        return Set.of();
    }

    /**
     * Does the work and returns the job's result, a record or a map. Returning means success, even if
     * a cancel came too late to stop the work. Throw a {@code WindrowException} to fail.
     */
    Object run(I input, JobContext job) throws Exception;
}
