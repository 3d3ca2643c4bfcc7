package io.windrow.engine.job;

/**
 * Lets long work report its progress and warnings to its job, and learn of a cancellation. Every method is cheap and
 * thread-safe.
 */
public interface Progress {
    /** For work that nobody watches. */
    Progress NONE = new Progress() {
        @Override
        public void report(long done, long total, String unit) {}

        @Override
        public void warn(String code, String detail) {}

        @Override
        public void checkCancelled() {}
    };

    /** Says how much is done. The unit is a plural noun for the user, such as "rows". */
    void report(long done, long total, String unit);

    /** Records something the user should know that does not stop the work. */
    void warn(String code, String detail);

    /** Throws {@code CANCELLED} once the job is cancelled or has lost its lease. */
    void checkCancelled();
}
