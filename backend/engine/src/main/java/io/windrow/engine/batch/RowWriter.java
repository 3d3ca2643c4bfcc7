package io.windrow.engine.batch;

import java.io.IOException;
import org.apache.paimon.data.InternalRow;

/** Writes rows to one file. Whoever opened the file closes it. */
public interface RowWriter {
    void write(InternalRow row) throws IOException;

    /** Writes the buffered rows and the end of the file. */
    void finish() throws IOException;
}
