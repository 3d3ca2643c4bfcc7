package io.windrow.engine.formats.recordings.containers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.value.Wording;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Little-endian values from a file, or from a stretch of one. A length that the file states gets memory only as its
 * bytes arrive. Reading past the end throws {@link Unreadable}, and so does a decompressor's failure.
 */
final class RecordInput extends InputStream {
    private static final int TRUSTED_BYTES = 1 << 20;
    private static final int BUFFER_BYTES = 1 << 14;
    /** A file system that loses power leaves whole blocks of zeros at a file's end. */
    private static final int BLOCK_BYTES = 512;

    private static final int LZ4_START_BYTES = 5;
    private static final int LZ4_INDEPENDENT_BLOCKS = 0x20;

    private final InputStream in;
    private final long length;
    private final ByteBuffer number = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private long position;

    /** The bytes are not what the format needs, as opposed to a failure of the disk. */
    static final class Unreadable extends IOException {
        private static final long serialVersionUID = 1;

        Unreadable(String problem) {
            super(problem);
        }

        static Unreadable pastTheEnd() {
            return new Unreadable("a length runs past the end of its record or of the file");
        }
    }

    RecordInput(InputStream in, long length) {
        this.in = in;
        this.length = length;
    }

    static RecordInput of(byte[] bytes) {
        return new RecordInput(new ByteArrayInputStream(bytes), bytes.length);
    }

    /** The file without any blocks of zeros at its end. The caller closes it. */
    static RecordInput of(Path file) throws IOException {
        long length = lengthWithoutZeros(file);
        // A failure of the disk is unchecked from here on, so that it cannot be taken for a damaged chunk.
        InputStream disk = new ProxyInputStream(new FileInputStream(file.toFile())) {
            @Override
            protected void handleIOException(IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        return new RecordInput(new BufferedInputStream(disk, BUFFER_BYTES), length);
    }

    private static long lengthWithoutZeros(Path file) throws IOException {
        try (RandomAccessFile tail = new RandomAccessFile(file.toFile(), "r")) {
            byte[] block = new byte[BLOCK_BYTES];
            long length = tail.length();
            for (int zeros = BLOCK_BYTES; zeros == BLOCK_BYTES && length >= BLOCK_BYTES; length -= zeros) {
                tail.seek(length - BLOCK_BYTES);
                tail.readFully(block);
                zeros = 0;
                while (zeros < BLOCK_BYTES && block[BLOCK_BYTES - 1 - zeros] == 0) {
                    zeros++;
                }
            }
            return tail.length() - length < BLOCK_BYTES ? tail.length() : length;
        }
    }

    long position() {
        return position;
    }

    long left() {
        return length - position;
    }

    /** The next bytes as an input of their own, which need not be closed. A negative count stands for all the rest. */
    RecordInput part(long count) {
        return new RecordInput(CloseShieldInputStream.wrap(this), count < 0 ? left() : count);
    }

    /** The rest of this input, unpacked. The caller closes it. */
    InputStream unpacked(String compression) throws IOException {
        try {
            return switch (compression) {
                case "", "none" -> this;
                case "zstd" -> new BufferedInputStream(new ZstdInputStreamNoFinalizer(this), BUFFER_BYTES);
                case "bz2" -> new BZip2CompressorInputStream(new BufferedInputStream(this), true);
                case "lz4" -> new BufferedInputStream(lz4(), BUFFER_BYTES);
                default ->
                    throw new Damage("a chunk is compressed with '%s', and Windrow reads zstd, lz4 and bz2"
                            .formatted(Wording.brief(compression)));
            };
        } catch (IOException e) {
            throw undecompressable(e);
        }
    }

    /** The faster library reads only frames whose blocks do not refer to each other. */
    private InputStream lz4() throws IOException {
        byte[] start = bytes(LZ4_START_BYTES);
        InputStream frame = new SequenceInputStream(new ByteArrayInputStream(start), new BufferedInputStream(this));
        return (start[LZ4_START_BYTES - 1] & LZ4_INDEPENDENT_BLOCKS) != 0
                ? new LZ4FrameInputStream(
                        frame,
                        LZ4Factory.safeInstance().safeDecompressor(),
                        XXHashFactory.safeInstance().hash32())
                : new FramedLZ4CompressorInputStream(frame, true);
    }

    long unsigned(int bytes) throws IOException {
        number.putLong(0, 0);
        if (readNBytes(number.array(), 0, bytes) < bytes) {
            throw Unreadable.pastTheEnd();
        }
        return number.getLong(0);
    }

    byte[] bytes(long count) throws IOException {
        if (count < 0 || count > left()) {
            throw Unreadable.pastTheEnd();
        }
        byte[] bytes = new byte[(int) Math.min(count, TRUSTED_BYTES)];
        for (int filled = 0; ; ) {
            filled += readNBytes(bytes, filled, bytes.length - filled);
            if (filled == count) {
                return bytes;
            } else if (filled < bytes.length) {
                throw Unreadable.pastTheEnd();
            }
            bytes = Arrays.copyOf(bytes, Damage.affordable((double) Math.min(count, 4L * filled), "a message"));
        }
    }

    /** Bytes after a length of four bytes. */
    byte[] prefixed() throws IOException {
        return bytes(unsigned(Integer.BYTES));
    }

    String text() throws IOException {
        return new String(prefixed(), UTF_8);
    }

    void skipRest() throws IOException {
        while (left() > 0) {
            if (skip(left()) == 0) {
                throw Unreadable.pastTheEnd();
            }
        }
    }

    @Override
    public int read() throws IOException {
        return read(number.array(), 0, 1) < 0 ? -1 : Byte.toUnsignedInt(number.get(0));
    }

    @Override
    public int read(byte[] into, int offset, int count) throws IOException {
        if (count == 0 || left() == 0) {
            return count == 0 ? 0 : -1;
        }
        try {
            int read = in.read(into, offset, (int) Math.min(count, left()));
            position += Math.max(0, read);
            return read;
        } catch (UncheckedIOException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw undecompressable(e);
        }
    }

    private static Unreadable undecompressable(Exception cause) {
        return cause instanceof Unreadable known
                ? known
                : new Unreadable("a chunk does not unpack (%s)".formatted(Wording.brief(cause.getMessage())));
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
