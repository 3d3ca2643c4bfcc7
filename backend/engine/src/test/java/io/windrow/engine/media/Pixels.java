package io.windrow.engine.media;

import java.nio.ByteBuffer;
import java.util.List;

/** Reads and compares RGB bytes. */
final class Pixels {
    private Pixels() {}

    static byte[] read(FrameReader reader, FrameRef frame, PixelSettings settings) {
        try (DecodedFrames frames = reader.read(List.of(frame), settings)) {
            return copy(frames.frame(0));
        }
    }

    static byte[] copy(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    static double meanDifference(byte[] first, byte[] second) {
        if (first.length != second.length) {
            throw new AssertionError("%d bytes against %d".formatted(first.length, second.length));
        }
        long sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += Math.abs(Byte.toUnsignedInt(first[i]) - Byte.toUnsignedInt(second[i]));
        }
        return (double) sum / first.length;
    }
}
