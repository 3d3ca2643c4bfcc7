package io.windrow.engine.batch;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Little-endian bytes on the heap, charged to a record batch as they grow. They are kept in pieces, and never moved. */
final class GrowingBuffer {
    private static final int SMALL = 1 << 15;
    private static final int MOST_BYTES = Integer.MAX_VALUE - Long.BYTES;

    private final RecordBody body;
    private final List<ByteBuffer> filled = new ArrayList<>();
    private int filledBytes;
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

    /** The piece to put this many bytes into. */
    ByteBuffer reserve(int count) {
        if (bytes.remaining() < count) {
            int size = size();
            if ((long) size + count > MOST_BYTES) {
                throw new RecordBody.Overflow();
            }
            // Small pieces grow quickly. One that a large value asks for fits it exactly, since the next may not fit
            // the rest.
            int capacity = (int) Math.min(Math.max(count, Math.min(256 + 3L * size, SMALL)), MOST_BYTES - size);
            body.chargeHeap(capacity);
            keepPiece();
            bytes = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
        }
        return bytes;
    }

    private void keepPiece() {
        if (bytes.position() > 0) {
            filledBytes += bytes.position();
            filled.add(bytes.flip());
        }
    }

    int size() {
        return filledBytes + bytes.position();
    }

    void finish() {
        keepPiece();
        body.addBuffer(filledBytes, (sink, payloads) -> {
            for (ByteBuffer piece : filled) {
                sink.write(piece.duplicate());
            }
        });
    }
}
