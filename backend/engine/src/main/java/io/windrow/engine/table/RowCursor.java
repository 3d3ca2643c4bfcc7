package io.windrow.engine.table;

import io.windrow.engine.job.Progress;
import org.apache.paimon.data.InternalRow;

/** Iterates over the rows of a scan in row-id order. */
public abstract class RowCursor implements AutoCloseable {
    RowCursor() {}

    /** Reports the rows read, matching or not, and stops when the job is cancelled. */
    public abstract RowCursor reportingTo(Progress progress);

    /** Moves to the next matching row, and says whether there was one. */
    public abstract boolean next();

    /** The current row. It is valid until the next call of {@link #next}. */
    public abstract InternalRow row();

    public abstract long rowId();

    @Override
    public abstract void close();
}
