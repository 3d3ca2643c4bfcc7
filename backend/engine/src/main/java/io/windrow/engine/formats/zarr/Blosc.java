package io.windrow.engine.formats.zarr;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;

/**
 * Reads the container of Blosc 1, which zarr 2 uses by default. It cuts the data into blocks, regroups each block's
 * bytes or bits, and packs it with another codec. No Java library reads it without a native one.
 */
final class Blosc {
    private static final int HEADER = 16;
    private static final int BYTES_SHUFFLED = 0x1;
    private static final int NOT_PACKED = 0x2;
    private static final int BITS_SHUFFLED = 0x4;
    private static final int NOT_SPLIT = 0x10;
    private static final int WIDEST_SPLIT = 16;
    private static final int SHORTEST_SPLIT = 128;
    private static final List<String> CODECS = List.of("blosclz", "lz4", "snappy", "zlib", "zstd");

    private Blosc() {}

    /** A wrong offset in damaged data gives an unchecked exception. */
    static byte[] unpack(byte[] packed, int size) throws IOException {
        ByteBuffer frame = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        if (packed.length < HEADER
                || frame.getInt(4) != size
                || frame.getInt(8) < 1
                || frame.getInt(12) != packed.length
                || packed[3] == 0) {
            throw new IOException("its Blosc header does not fit its size");
        }
        int flags = Byte.toUnsignedInt(packed[2]);
        int width = Byte.toUnsignedInt(packed[3]);
        int blockSize = frame.getInt(8);
        byte[] plain = new byte[size];
        if ((flags & NOT_PACKED) != 0) {
            frame.get(HEADER, plain);
            return plain;
        }
        for (int block = 0; (long) block * blockSize < size; block++) {
            int start = block * blockSize;
            int length = Math.min(blockSize, size - start);
            boolean isSplit = (flags & NOT_SPLIT) == 0
                    && length == blockSize
                    && width <= WIDEST_SPLIT
                    && length / width >= SHORTEST_SPLIT;
            byte[] shuffled = block(
                    frame.position(frame.getInt(HEADER + block * Integer.BYTES)),
                    CODECS.get(flags >> 5),
                    length,
                    isSplit ? width : 1);
            // Bytes past the last whole value are never shuffled, and neither are bits unless they fill whole bytes.
            System.arraycopy(shuffled, 0, plain, start, length);
            if ((flags & BYTES_SHUFFLED) != 0) {
                unshuffleBytes(shuffled, width, plain, start);
            } else if ((flags & BITS_SHUFFLED) != 0 && length / width % Byte.SIZE == 0) {
                unshuffleBits(shuffled, width, plain, start);
            }
        }
        return plain;
    }

    private static byte[] block(ByteBuffer frame, String codec, int length, int parts) throws IOException {
        ByteBuffer block = ByteBuffer.allocate(length);
        for (int part = 0; part < parts; part++) {
            int size = frame.getInt();
            byte[] packed = new byte[Objects.checkIndex(size, frame.remaining() + 1)];
            frame.get(packed);
            block.put(
                    size == length / parts
                            ? packed
                            : codec.equals("blosclz")
                                    ? bloscLz(packed, length / parts)
                                    : Codecs.unpack(codec, packed, length / parts));
        }
        return block.array();
    }

    /** The block has the first byte of every value, then the second byte of every value, and so on. */
    private static void unshuffleBytes(byte[] shuffled, int width, byte[] plain, int start) {
        int values = shuffled.length / width;
        for (int place = 0; place < width; place++) {
            for (int value = 0; value < values; value++) {
                plain[start + value * width + place] = shuffled[place * values + value];
            }
        }
    }

    /** The block has a row for each bit of a value. Eight values are restored at a time, by transposing 8 by 8 bits. */
    private static void unshuffleBits(byte[] shuffled, int width, byte[] plain, int start) {
        int rowBytes = shuffled.length / width / Byte.SIZE;
        for (int place = 0; place < width; place++) {
            for (int group = 0; group < rowBytes; group++) {
                long square = 0;
                for (int bit = 0; bit < Byte.SIZE; bit++) {
                    square |= Byte.toUnsignedLong(shuffled[(place * Byte.SIZE + bit) * rowBytes + group])
                            << (bit * Byte.SIZE);
                }
                square = swapped(
                        swapped(swapped(square, 0x00AA00AA00AA00AAL, 7), 0x0000CCCC0000CCCCL, 14), 0xF0F0F0F0L, 28);
                for (int value = 0; value < Byte.SIZE; value++) {
                    plain[start + (group * Byte.SIZE + value) * width + place] =
                            (byte) (square >>> (value * Byte.SIZE));
                }
            }
        }
    }

    /** Exchanges the masked bits with those this far above them. */
    private static long swapped(long bits, long mask, int distance) {
        long differing = (bits ^ (bits >>> distance)) & mask;
        return bits ^ differing ^ (differing << distance);
    }

    /** Blosc's own codec. A control byte's top 3 bits are 0 before literal bytes, or else the length of a repeat. */
    private static byte[] bloscLz(byte[] packed, int size) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(packed);
        ByteBuffer out = ByteBuffer.allocate(size);
        while (in.hasRemaining()) {
            int control = in.get() & (in.position() == 1 ? 0x1F : 0xFF);
            if (control < 0x20) {
                out.put(packed, in.position(), control + 1);
                in.position(in.position() + control + 1);
                continue;
            }
            long length = (control >> 5) + 2L;
            for (int more = control >> 5 == 7 ? 0xFF : 0; more == 0xFF; length += more) {
                more = Byte.toUnsignedInt(in.get());
            }
            int distance = ((control & 0x1F) << 8) + Byte.toUnsignedInt(in.get());
            // The longest near distance announces a far one.
            distance += 1 + (distance == 0x1FFF ? in.getChar() : 0);
            for (long i = 0; i < length; i++) {
                out.put(out.get(out.position() - distance));
            }
        }
        if (out.hasRemaining()) {
            throw new IOException("a block ends too early");
        }
        return out.array();
    }
}
