package io.windrow.engine.temporal.arrays;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * An array that is filled in any order. Values wait on disk by stretch, and each stretch is then put together on the heap:
 * scattered writes to a large mapping fault again whenever the system has written a page out.
 */
public final class Scatter {
    private static final int STRETCH_BITS = 20;
    private static final int STRETCH = 1 << STRETCH_BITS;

    private final Scratch scratch;
    private final int length;
    private final boolean hasLongs;
    private final Scratch.Tape[] stretches;

    /** The width is that of an int or of a long. */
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

    /** A position that was given no value has -1. */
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
