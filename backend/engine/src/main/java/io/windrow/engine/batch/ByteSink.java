package io.windrow.engine.batch;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Where a response goes. */
public interface ByteSink {
    /** Writes all the buffer's remaining bytes, and keeps no hold on it. */
    void write(ByteBuffer bytes) throws IOException;
}
