package io.windrow.engine.media;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * How a camera's pictures are read as distances, one number for each pixel.
 *
 * @param unit {@code mm} or {@code m}
 * @param codes set for LeRobot's depth video, whose pixels are codes that stand for distances
 * @param isColoured whether the result is RGB in {@link DepthColours}' scale, for people and for checks of pictures
 */
public record Depth(boolean isFloat, String unit, @Nullable Codes codes, boolean isColoured) {
    /** ROS and LeRobot both take whole numbers as millimetres, and floats as metres. */
    public static final Depth MILLIMETRES = new Depth(false, "mm", null, false);

    public static final Depth METRES = new Depth(true, "m", null, false);

    /** The settings with which LeRobot turned distances into codes of 12 bits. They are in metres. */
    public record Codes(double nearest, double farthest, double shift, boolean isLogarithmic) {
        private static final int HIGHEST = 4095;

        /** The whole millimetres of each code. Each step rounds to float32 as LeRobot's does, to give its values. */
        public float[] millimetres() {
            double low = isLogarithmic ? StrictMath.log(nearest + shift) : nearest;
            double high = isLogarithmic ? StrictMath.log(farthest + shift) : farthest;
            float step = (float) ((high - low) / HIGHEST);
            float[] distances = new float[HIGHEST + 1];
            for (int code = 0; code <= HIGHEST; code++) {
                float scaled = code * step + (float) low;
                float metres = isLogarithmic ? (float) StrictMath.exp(scaled) - (float) shift : scaled;
                float within = Math.min((float) farthest, Math.max((float) nearest, metres));
                distances[code] = (float) Math.min(Character.MAX_VALUE, Math.rint(within * 1000));
            }
            return distances;
        }
    }

    public static Depth ofCodes(Codes codes) {
        return new Depth(true, MILLIMETRES.unit, codes, false);
    }

    public Depth in(String otherUnit) {
        return new Depth(isFloat, otherUnit, codes, isColoured);
    }

    public Depth coloured() {
        return new Depth(isFloat, unit, codes, true);
    }

    public int valueBytes() {
        return isFloat ? Float.BYTES : Character.BYTES;
    }

    /** The pixels of a decoded picture, whose bytes are little-endian. */
    public float[] values(ByteBuffer picture) {
        ByteBuffer values = picture.slice().order(ByteOrder.LITTLE_ENDIAN);
        float[] all = new float[values.remaining() / valueBytes()];
        for (int pixel = 0; pixel < all.length; pixel++) {
            all[pixel] = isFloat ? values.getFloat() : values.getChar();
        }
        return all;
    }

    /** Appends a value to a little-endian buffer. */
    public void put(ByteBuffer into, float value) {
        if (isFloat) {
            into.putFloat(value);
        } else {
            into.putChar((char) value);
        }
    }

    /** A file that holds exactly these values: a PNG for whole numbers, and otherwise a TIFF. */
    public byte[] file(ByteBuffer picture, FrameSize size) {
        return Pictures.depth(values(picture), size, needsTiff());
    }

    /** Codes give whole millimetres, so those fit a PNG too. */
    public boolean needsTiff() {
        return isFloat && codes == null;
    }
}
