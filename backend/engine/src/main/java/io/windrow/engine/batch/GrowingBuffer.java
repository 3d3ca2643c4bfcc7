package io.windrow.engine.batch;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Little-endian bytes on the heap, charged to a record batch as they grow. */
final class GrowingBuffer {
    private static final int SMALL = 1 << 15;

    private final RecordBody body;
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    GrowingBuffer(RecordBody body) {
        this.body = body;
    }

    /** The offsets of a variable-length array, which start with a zero. */
    static GrowingBuffer offsets(RecordBody body) {
        GrowingBuffer offsets = new GrowingBuffer(body);
        offsets.putOffset(0);
        return offsets;
    }

    void putOffset(long offset) {
        if (offset > Integer.MAX_VALUE) {
            throw new RecordBody.Overflow();
        }
        reserve(Integer.BYTES).putInt((int) offset);
    }

    /** Puts the first {@code count} values. */
    void putInts(int[] values, int count) {
        ByteBuffer into = reserve(count * Integer.BYTES);
        into.asIntBuffer().put(values, 0, count);
        into.position(into.position() + count * Integer.BYTES);
    }

    /** The buffer, with room to put this many bytes. */
    ByteBuffer reserve(int count) {
        if (bytes.remaining() < count) {
            // A small buffer grows faster, since its copies cost more than its spare room.
            long grown = Math.max(256 + Math.min(4L * bytes.capacity(), SMALL), bytes.capacity() * 3L / 2);
            long capacity = Math.max((long) bytes.position() + count, grown);
            if (capacity > Integer.MAX_VALUE - Long.BYTES) {
                throw new RecordBody.Overflow();
            }
            body.chargeHeap(capacity - bytes.capacity());
            bytes = ByteBuffer.allocate((int) capacity)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(bytes.flip());
        }
        return bytes;
    }

    int size() {
        return bytes.position();
    }

    void finish() {
        body.addBytes(bytes.flip());
    }
}
