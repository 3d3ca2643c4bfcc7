package io.windrow.engine.temporal.arrays;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A large array that is filled in any order. Writes are appended to one file for each stretch of the array, and each
 * stretch is then assembled on the heap. Writing straight into a large mapping would be slow: a page faults again each
 * time the system has flushed it.
 */
public final class Scatter {
    private static final int STRETCH_BITS = 20;
    private static final int STRETCH = 1 << STRETCH_BITS;

    private final Scratch scratch;
    private final int length;
    private final boolean hasLongs;
    private final Scratch.Tape[] stretches;

    /** Makes an array of {@code length} values of {@code width} bytes, which is 4 or 8. */
    public Scatter(Scratch scratch, int length, int width) throws IOException {
        this.scratch = scratch;
        this.length = length;
        this.hasLongs = width == Long.BYTES;
        this.stretches = new Scratch.Tape[(length + STRETCH - 1) / STRETCH];
        for (int i = 0; i < stretches.length; i++) {
            stretches[i] = scratch.tape();
        }
    }

    public void put(int position, long value) throws IOException {
        Scratch.Tape stretch = stretches[position >>> STRETCH_BITS];
        stretch.putInt(position % STRETCH);
        append(stretch, value);
    }

    private void append(Scratch.Tape tape, long value) throws IOException {
        if (hasLongs) {
            tape.putLong(value);
        } else {
            tape.putInt((int) value);
        }
    }

    /** Returns the array. A position that was never set holds -1. */
    public ByteBuffer finish() throws IOException {
        Scratch.Tape whole = scratch.tape();
        long[] values = new long[Math.min(length, STRETCH)];
        for (int i = 0; i < stretches.length; i++) {
            Arrays.fill(values, -1);
            for (ByteBuffer waiting = stretches[i].finish(); waiting.hasRemaining(); ) {
                int position = waiting.getInt();
                values[position] = hasLongs ? waiting.getLong() : waiting.getInt();
            }
            stretches[i].discard();
            for (int position = 0; position < Math.min(STRETCH, length - i * STRETCH); position++) {
                append(whole, values[position]);
            }
        }
        return whole.finish();
    }
}
