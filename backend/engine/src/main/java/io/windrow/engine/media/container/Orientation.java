package io.windrow.engine.media.container;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.PixelSettings;
import java.nio.ByteBuffer;

/**
 * How a stored picture is turned for display: first its axes may swap, then each may be reversed. That covers every
 * right angle, and mirror images too.
 */
public record Orientation(boolean swapsAxes, boolean reversesColumns, boolean reversesRows) {
    public static final Orientation AS_STORED = new Orientation(false, false, false);

    /** From a display matrix, which shows the pixel (x, y) at (ax + cy, bx + dy). Other angles are not applied. */
    static Orientation ofMatrix(int a, int b, int c, int d) {
        if (isNearlyZero(b, a) && isNearlyZero(c, d)) {
            return new Orientation(false, a < 0, d < 0);
        }
        return isNearlyZero(a, b) && isNearlyZero(d, c) ? new Orientation(true, c < 0, b < 0) : AS_STORED;
    }

    /** Writers that compute a cosine leave a rounding error. */
    private static boolean isNearlyZero(long value, long beside) {
        return 100 * Math.abs(value) < Math.abs(beside);
    }

    public static Orientation ofBits(int bits) {
        return new Orientation((bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0);
    }

    public int bits() {
        return (swapsAxes ? 1 : 0) | (reversesColumns ? 2 : 0) | (reversesRows ? 4 : 0);
    }

    /** The size after turning, given the size before; or the other way round. */
    public FrameSize turn(FrameSize size) {
        return swapsAxes ? new FrameSize(/* height= */ size.width(), /* width= */ size.height()) : size;
    }

    /**
     * Converts a crop and resize of the upright picture into those to apply to the stored picture, before it is turned.
     */
    public PixelSettings beforeTurning(PixelSettings upright, FrameSize uprightSize) {
        PixelSettings.Crop crop = upright.crop();
        if (crop != null) {
            int top = reversesRows ? uprightSize.height() - crop.top() - crop.height() : crop.top();
            int left = reversesColumns ? uprightSize.width() - crop.left() - crop.width() : crop.left();
            crop = swapsAxes
                    ? new PixelSettings.Crop(left, top, crop.width(), crop.height())
                    : new PixelSettings.Crop(top, left, crop.height(), crop.width());
        }
        return new PixelSettings(crop, upright.resize() == null ? null : turn(upright.resize()), upright.depth());
    }

    /** Turns tightly packed pixels in place, into a picture of the given size. */
    public void turnPixels(ByteBuffer rgb, FrameSize result, int pixelBytes) {
        if (equals(AS_STORED)) {
            return;
        }
        byte[] stored = new byte[pixelBytes * result.height() * result.width()];
        rgb.get(0, stored);
        int columnStep = swapsAxes ? pixelBytes * result.height() : pixelBytes;
        int rowStep = swapsAxes ? pixelBytes : pixelBytes * result.width();
        byte[] line = new byte[pixelBytes * result.width()];
        for (int row = 0; row < result.height(); row++) {
            int from = (reversesRows ? result.height() - 1 - row : row) * rowStep
                    + (reversesColumns ? (result.width() - 1) * columnStep : 0);
            for (int to = 0; to < line.length; to += pixelBytes) {
                for (int part = 0; part < pixelBytes; part++) {
                    line[to + part] = stored[from + part];
                }
                from += reversesColumns ? -columnStep : columnStep;
            }
            rgb.put(row * line.length, line);
        }
    }
}
