package io.windrow.engine.media;

import io.windrow.engine.value.Digest;
import java.io.EOFException;
import org.jspecify.annotations.Nullable;

/** A video or an image in an array. */
final class MemorySource implements MediaSource {
    private final byte[] bytes;
    private volatile @Nullable String key;

    MemorySource(byte[] bytes) {
        this.bytes = bytes;
    }

    @Override
    public String key() {
        String known = key;
        if (known == null) {
            known = "sha256:" + Digest.ofBytes(bytes);
            key = known;
        }
        return known;
    }

    @Override
    public String name() {
        return bytes.length + " bytes";
    }

    @Override
    public long length() {
        return bytes.length;
    }

    @Override
    public Reader open() {
        return new Reader() {
            @Override
            public void readFully(long position, byte[] into, int offset, int length) throws EOFException {
                if (position + length > bytes.length) {
                    throw new EOFException();
                }
                System.arraycopy(bytes, (int) position, into, offset, length);
            }

            @Override
            public void close() {}
        };
    }
}
