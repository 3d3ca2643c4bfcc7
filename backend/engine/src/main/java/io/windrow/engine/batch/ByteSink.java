package io.windrow.engine.batch;

import io.windrow.engine.media.DecodedFrames;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Receives the bytes of a response. */
public interface ByteSink {
    /** Writes all the buffer's remaining bytes. It must not use the buffer after it returns. */
    void write(ByteBuffer bytes) throws IOException;

    /** Writes the pixels of one of some pictures. */
    default void writeFrame(DecodedFrames frames, int number) throws IOException {
        write(frames.frame(number));
    }
}
