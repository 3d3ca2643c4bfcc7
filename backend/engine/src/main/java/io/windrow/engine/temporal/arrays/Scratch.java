package io.windrow.engine.temporal.arrays;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;

/** Temporary arrays in mapped files, which are freed when this is closed. It is not thread-safe. */
public final class Scratch implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;

    /** A mapping holds under 2 GiB. */
    private static final long MOST_BYTES = 2_000_000_000;

    private final CacheFolder folder;
    private final List<FileChannel> files = new ArrayList<>();

    public Scratch(CacheFolder folder) {
        this.folder = folder;
    }

    /** An array that grows at its end. */
    public final class Tape {
        private final FileChannel file;
        private final ByteBuffer pending = ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        private long written;

        private Tape() throws IOException {
            file = folder.scratchFile();
            files.add(file);
        }

        public void putLong(long value) throws IOException {
            room(Long.BYTES).putLong(value);
        }

        public void putInt(int value) throws IOException {
            room(Integer.BYTES).putInt(value);
        }

        public void put(byte[] bytes) throws IOException {
            for (int from = 0; from < bytes.length; from += BUFFER_BYTES) {
                int length = Math.min(BUFFER_BYTES, bytes.length - from);
                room(length).put(bytes, from, length);
            }
        }

        public int size() {
            return (int) written + pending.position();
        }

        private ByteBuffer room(int bytes) throws IOException {
            if (pending.remaining() < bytes) {
                flush();
            }
            return pending;
        }

        private void flush() throws IOException {
            if (written + pending.position() > MOST_BYTES) {
                throw new WindrowException(
                        ErrorCode.TOO_LARGE,
                        "A temporal dataset holds up to 250 million samples, and as many rows or 2 GB of keys in a table. Narrow it with where.");
            }
            for (pending.flip(); pending.hasRemaining(); ) {
                written += file.write(pending);
            }
            pending.clear();
        }

        public ByteBuffer finish() throws IOException {
            flush();
            return file.map(FileChannel.MapMode.READ_WRITE, 0, written).order(ByteOrder.LITTLE_ENDIAN);
        }

        /** Frees the disk space. The buffer that {@link #finish} returned must not be read again. */
        void discard() throws IOException {
            release(file);
        }
    }

    /** A short array that fits on the heap, in the byte order of the others. */
    public static ByteBuffer longs(long... values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(values);
        return bytes;
    }

    public Tape tape() throws IOException {
        return new Tape();
    }

    /** An array of zeros. They are really written, since a full disk under a sparse mapping could not be handled. */
    public ByteBuffer zeros(int count) throws IOException {
        Tape tape = tape();
        for (int i = 0; i < count; i++) {
            tape.putInt(0);
        }
        return tape.finish();
    }

    @Override
    public void close() throws IOException {
        for (FileChannel file : files) {
            release(file);
        }
    }

    /**
     * Truncates the file, or its mapping would hold the space until it is garbage collected. After an interrupt the
     * file is already closed.
     */
    private static void release(FileChannel file) throws IOException {
        try (file) {
            if (file.isOpen()) {
                file.truncate(0);
            }
        }
    }
}
