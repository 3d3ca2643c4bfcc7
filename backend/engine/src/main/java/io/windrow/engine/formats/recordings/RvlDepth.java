package io.windrow.engine.formats.recordings;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.streams.messages.Undecodable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Depth in Wilson's run-length and variable-length coding, which {@code compressedDepth} offers beside PNG. It is runs of
 * zeros and of differences, as numbers of three bits to a nibble, with the nibbles in little-endian words.
 */
final class RvlDepth {
    /** A few bytes can stand for any number of zeros. This is far more than a depth camera has. */
    private static final long MOST_PIXELS = 2048L * 2048;

    private final ByteBuffer words;
    private final FrameSize size;
    private int word;
    private int nibblesLeft;

    private RvlDepth(ByteBuffer words) {
        this.words = words;
        int width = words.getInt();
        this.size = new FrameSize(words.getInt(), width);
        if (size.height() <= 0 || width <= 0 || (long) size.height() * width > MOST_PIXELS) {
            throw damaged();
        }
    }

    static RvlDepth of(byte[] file) {
        if (file.length < 2 * Integer.BYTES) {
            throw damaged();
        }
        return new RvlDepth(ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN));
    }

    FrameSize size() {
        return size;
    }

    float[] values() {
        float[] values = new float[size.height() * size.width()];
        char previous = 0;
        for (long pixel = 0; pixel < values.length; ) {
            pixel += number();
            long end = pixel + number();
            if (end > values.length) {
                throw damaged();
            }
            for (; pixel < end; pixel++) {
                int folded = number();
                previous = (char) (previous + ((folded >> 1) ^ -(folded & 1)));
                values[(int) pixel] = previous;
            }
        }
        return values;
    }

    private int number() {
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE - 3; shift += 3) {
            if (nibblesLeft == 0) {
                if (words.remaining() < Integer.BYTES) {
                    throw damaged();
                }
                word = words.getInt();
                nibblesLeft = 8;
            }
            int nibble = (word >>> (4 * --nibblesLeft)) & 0xF;
            value |= (nibble & 7) << shift;
            if (nibble < 8) {
                return value;
            }
        }
        throw damaged();
    }

    private static Undecodable damaged() {
        return new Undecodable("their RVL depth is cut off or damaged");
    }
}
