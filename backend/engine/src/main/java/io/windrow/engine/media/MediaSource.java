package io.windrow.engine.media;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** The encoded bytes of one video or image. They never change. */
public interface MediaSource {
    /** A file as it is now: its key changes with its size and its time of modification. */
    static MediaSource of(Path file) {
        return FileSource.of(file);
    }

    /** Bytes in memory, keyed by their digest. The caller must not change the array afterwards. */
    static MediaSource of(byte[] bytes) {
        return new MemorySource(bytes);
    }

    /** The same bytes, which error messages call by another name. */
    static MediaSource named(String name, MediaSource source) {
        return new NamedSource(name, source);
    }

    /** Equal keys mean equal bytes, so indexes and frames can be cached under it. */
    String key();

    /** What an error message calls it. */
    default String name() {
        return key();
    }

    long length();

    /** The caller closes the reader and uses it from one thread at a time. */
    Reader open() throws IOException;

    /** Reads byte ranges at any position in the source. */
    interface Reader extends Closeable {
        void readFully(long position, byte[] into, int offset, int length) throws IOException;
    }
}
