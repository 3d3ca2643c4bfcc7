package io.windrow.engine.media;

import java.io.Closeable;
import java.io.IOException;

/** The encoded bytes of one video or image. They never change. */
public interface MediaSource {
    /** Equal keys mean equal bytes, so indexes and frames can be cached under it. */
    String key();

    long length();

    /** The caller closes the reader and uses it from one thread at a time. */
    Reader open() throws IOException;

    /** Reads anywhere in the source. */
    interface Reader extends Closeable {
        void readFully(long position, byte[] into, int offset, int length) throws IOException;
    }
}
