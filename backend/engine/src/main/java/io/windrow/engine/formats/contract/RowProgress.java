package io.windrow.engine.formats.contract;

import io.windrow.engine.job.Progress;

/** Counts rows. Every few hundred, it reports them to the job and stops if the job was cancelled. */
public final class RowProgress {
    private static final int ROWS_PER_REPORT = 256;

    private final Progress progress;
    private final long total;
    private long done;

    public RowProgress(Progress progress, long total) {
        this.progress = progress;
        this.total = total;
        progress.report(0, total, "rows");
    }

    public void addRow() {
        if (++done % ROWS_PER_REPORT == 0 || done == total) {
            progress.checkCancelled();
            progress.report(done, Math.max(done, total), "rows");
        }
    }
}
