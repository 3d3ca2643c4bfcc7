package io.windrow.engine.batch;

import java.io.IOException;
import org.apache.paimon.data.InternalRow;

/** Writes rows to one file. Whoever opened the file closes it. */
public interface RowWriter {
    void write(InternalRow row) throws IOException;

    /** The file is whole after this. */
    void finish() throws IOException;
}
