package io.windrow.engine.media;

import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Pictures that show their own number, so that a test can tell which frame it was given. */
public final class NumberedFrames {
    private static final int BITS = 8;

    private NumberedFrames() {}

    /** The left half has a stripe for each bit of the number; the right half has a colour gradient. */
    public static byte[] draw(int number, FrameSize size) {
        ByteBuffer rgb = ByteBuffer.allocate((int) size.rgbBytes());
        for (int y = 0; y < size.height(); y++) {
            byte stripe = (byte) (((number >> (BITS * y / size.height())) & 1) == 1 ? 225 : 30);
            for (int x = 0; x < size.width(); x++) {
                if (x < size.width() / 2) {
                    rgb.put(stripe).put(stripe).put(stripe);
                } else {
                    rgb.put((byte) (200 * x / size.width())).put((byte) 60).put((byte) (30 + 200 * y / size.height()));
                }
            }
        }
        return rgb.array();
    }

    public static int numberIn(ByteBuffer rgb, FrameSize size) {
        int number = 0;
        for (int bit = 0; bit < BITS; bit++) {
            int y = (2 * bit + 1) * size.height() / (2 * BITS);
            if (Byte.toUnsignedInt(rgb.get(3 * (y * size.width() + size.width() / 4))) > 128) {
                number |= 1 << bit;
            }
        }
        return number;
    }

    /** An H.264 video of the numbers from {@code first} on, with a keyframe every 4 frames. */
    public static Path video(Path file, FrameSize size, double fps, int first, int count) {
        return video(file, size, fps, first, count, VideoCodec.H264);
    }

    static Path video(Path file, FrameSize size, double fps, int first, int count, VideoCodec codec) {
        try (VideoEncoder encoder = new VideoEncoder(file, size, fps, codec, 4)) {
            for (int number = first; number < first + count; number++) {
                encoder.write(draw(number, size));
            }
        }
        return file;
    }
}
