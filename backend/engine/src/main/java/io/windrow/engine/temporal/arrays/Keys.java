package io.windrow.engine.temporal.arrays;

import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Types;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A table's primary keys as arrays. Each key has a 64-bit head, by which most comparisons are decided. An integer key
 * is its own head. Any other key is encoded as sortable bytes, and its head is the first eight of them.
 *
 * @param ends the offset in {@code bytes} at which each key ends; empty for integer keys
 */
public record Keys(LongBuffer heads, IntBuffer ends, ByteBuffer bytes) {
    private static final byte[] NO_BYTES = new byte[0];

    public static Keys of(List<ByteBuffer> arrays) {
        return new Keys(arrays.get(0).asLongBuffer(), arrays.get(1).asIntBuffer(), arrays.get(2));
    }

    /** Encodes one value at a time as a head and bytes. It is not thread-safe. */
    public static final class Encoder {
        private final @Nullable KeyCodec codec;
        private long head;
        private byte[] bytes = NO_BYTES;

        public Encoder(DataType type) {
            codec = Types.isInteger(type) ? null : new KeyCodec(List.of(type));
        }

        /** Returns false for null and NaN, which cannot be keys. */
        public boolean encode(@Nullable Object value) {
            if (value == null || (codec != null && codec.encode(GenericRow.of(value)) >= 0)) {
                return false;
            }
            bytes = codec == null ? NO_BYTES : codec.key();
            head = codec == null
                    ? ((Number) value).longValue()
                    : ByteBuffer.wrap(Arrays.copyOf(bytes, Long.BYTES)).getLong() ^ Long.MIN_VALUE;
            return true;
        }
    }

    /** Collects keys on disk. */
    public record Writer(Scratch.Tape heads, Scratch.Tape ends, Scratch.Tape bytes) {
        public Writer(Scratch scratch) throws IOException {
            this(scratch.tape(), scratch.tape(), scratch.tape());
        }

        public void add(Encoder key) throws IOException {
            add(key.head, key.bytes);
        }

        public void add(long head, byte[] whole) throws IOException {
            heads.putLong(head);
            if (whole.length > 0) {
                bytes.put(whole);
                ends.putInt(bytes.size());
            }
        }

        public List<ByteBuffer> finish() throws IOException {
            return List.of(heads.finish(), ends.finish(), bytes.finish());
        }
    }

    public boolean areIntegers() {
        return ends.limit() == 0;
    }

    public byte[] bytesOf(int number) {
        if (areIntegers()) {
            return NO_BYTES;
        }
        int start = number == 0 ? 0 : ends.get(number - 1);
        byte[] key = new byte[ends.get(number) - start];
        bytes.get(start, key);
        return key;
    }

    public int compareBytes(int one, int other) {
        return Arrays.compareUnsigned(bytesOf(one), bytesOf(other));
    }

    /** The position of a key, or -1 if it is absent. The keys must be sorted. */
    public int find(Encoder key) {
        int low = 0;
        int high = heads.limit() - 1;
        if (high >= 0 && areIntegers() && heads.get(high) - heads.get(0) == high) {
            // Serial numbers need no search.
            return key.head < heads.get(0) || key.head > heads.get(high) ? -1 : (int) (key.head - heads.get(0));
        }
        // Other keys are often spread evenly, so a guess from the two ends spares most cache misses.
        double share = high <= 0
                ? 0
                : ((double) key.head - (double) heads.get(0)) / ((double) heads.get(high) - (double) heads.get(0));
        int guess = (int) Math.max(0, Math.min(high, Math.round(share * high)));
        for (int middle = guess; low <= high; middle = (low + high) >>> 1) {
            int order = Long.compare(heads.get(middle), key.head);
            order = order != 0 ? order : Arrays.compareUnsigned(bytesOf(middle), key.bytes);
            if (order == 0) {
                return middle;
            }
            low = order < 0 ? middle + 1 : low;
            high = order > 0 ? middle - 1 : high;
        }
        return -1;
    }

    /** A hash of the key's value and not of its position, so that adding other rows changes no random draw. */
    public long hash(int number) {
        return areIntegers() ? heads.get(number) : Arrays.hashCode(bytesOf(number));
    }
}
