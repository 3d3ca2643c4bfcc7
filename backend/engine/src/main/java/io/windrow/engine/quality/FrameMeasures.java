package io.windrow.engine.quality;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.Thumbnails;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What the checks need of one frame, from a grid of its pixels.
 *
 * @param brightness from 0 to 1
 * @param sharpness detail at a fine scale over detail at a coarser one, so that exposure cancels out
 * @param fault why the frame cannot be decoded, if so
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record FrameMeasures(
        double brightness,
        double sharpness,
        float[] thumbnail,
        @Nullable String fault) {
    private static final int THUMBNAIL_SIDE = 12;
    private static final int GRID = 48;
    private static final int FAR = 4;
    /**
     * Detail is measured as if the picture had about this many lines. In a larger picture, single pixels are mostly
     * noise.
     */
    private static final int LINES = 240;

    static FrameMeasures undecodable(String fault) {
        return new FrameMeasures(Double.NaN, Double.NaN, new float[0], fault);
    }

    static FrameMeasures of(ByteBuffer rgb, FrameSize size) {
        float[] thumbnail = Thumbnails.of(rgb, size, THUMBNAIL_SIDE);
        double brightness = 0;
        for (float level : thumbnail) {
            brightness += level / thumbnail.length;
        }
        int step = Math.max(1, size.height() / LINES);
        int margin = FAR * step;
        double near = 0;
        double far = 0;
        for (int cell = 0; Math.min(size.height(), size.width()) > 2 * margin && cell < GRID * GRID; cell++) {
            int y = margin + cell / GRID * (size.height() - 2 * margin) / GRID;
            int x = margin + cell % GRID * (size.width() - 2 * margin) / GRID;
            int green = 3 * (y * size.width() + x) + 1;
            near += Math.pow(curvature(rgb, green, 3 * step, 3 * step * size.width()), 2);
            far += Math.pow(curvature(rgb, green, 3 * margin, 3 * margin * size.width()), 2);
        }
        return new FrameMeasures(brightness, Math.sqrt(near / far), thumbnail, null);
    }

    private static int curvature(ByteBuffer rgb, int at, int across, int down) {
        return 4 * level(rgb, at)
                - level(rgb, at - across)
                - level(rgb, at + across)
                - level(rgb, at - down)
                - level(rgb, at + down);
    }

    private static int level(ByteBuffer rgb, int at) {
        return Byte.toUnsignedInt(rgb.get(at));
    }

    /** The largest change of any part of the picture, so that a small thing which moves counts; NaN without two pictures. */
    static double change(@Nullable FrameMeasures before, @Nullable FrameMeasures after) {
        if (before == null || after == null || before.fault != null || after.fault != null) {
            return Double.NaN;
        }
        double largest = 0;
        for (int i = 0; i < before.thumbnail.length; i++) {
            largest = Math.max(largest, Math.abs(before.thumbnail[i] - after.thumbnail[i]));
        }
        return largest;
    }
}
