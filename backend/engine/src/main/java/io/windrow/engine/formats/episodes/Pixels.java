package io.windrow.engine.formats.episodes;

import io.windrow.engine.media.FrameSize;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads arrays of pictures: height by width by 3 or 1 channels, or 3 channels first; and arrays of depth. */
final class Pixels {
    /** Anything narrower is more likely a matrix or a list of points. */
    private static final int SHORTEST_SIDE = 4;

    private static final int SHORTEST_UNNAMED_SIDE = 16;

    private Pixels() {}

    /** Null unless the array has the type and shape of pictures. */
    static @Nullable FrameSize sizeOf(StepArray array) {
        List<Integer> shape = array.shape();
        if (shape.size() != 3
                || !(array.element() == Element.UINT8 || array.element().isFloating())) {
            return null;
        }
        // Floats with one channel are depth, even where they are whole.
        boolean channelsLast = shape.get(2) == 3 || (shape.get(2) == 1 && array.element() == Element.UINT8);
        FrameSize size =
                channelsLast ? new FrameSize(shape.get(0), shape.get(1)) : new FrameSize(shape.get(1), shape.get(2));
        return (channelsLast || shape.get(0) == 3) && Math.min(size.height(), size.width()) >= SHORTEST_SIDE
                ? size
                : null;
    }

    /** Null unless the array holds depth. Without a channel axis it could be any matrix, and then its name decides. */
    static @Nullable FrameSize depthSizeOf(StepArray array) {
        List<Integer> shape = new ArrayList<>(array.shape());
        boolean hasChannel = shape.size() == 3 && shape.remove(Integer.valueOf(1));
        boolean isNamed = array.name().toLowerCase(Locale.ROOT).contains("depth");
        if (shape.size() != 2
                || !(array.element() == Element.UINT16 || array.element().isFloating())) {
            return null;
        }
        int side = Math.min(shape.get(0), shape.get(1));
        return side >= SHORTEST_SIDE
                        && (isNamed
                                || (side >= SHORTEST_UNNAMED_SIDE && (hasChannel || array.element() == Element.UINT16)))
                ? new FrameSize(shape.get(0), shape.get(1))
                : null;
    }

    static float[] depth(StepArray array, long step) throws IOException {
        ByteBuffer values = array.reader().read(step);
        float[] depth = new float[values.remaining() / array.element().size()];
        for (int i = 0; i < depth.length; i++) {
            depth[i] = (float) array.element().real(values);
        }
        return depth;
    }

    static boolean areWhole(StepArray array, long steps) throws IOException {
        for (long step = 0; step < steps && array.element().isFloating(); step++) {
            if (rgb(array, step) == null) {
                return false;
            }
        }
        return true;
    }

    /** One picture as packed RGB. Null if a value is not a whole number from 0 to 255. */
    static byte @Nullable [] rgb(StepArray array, long step) throws IOException {
        ByteBuffer values = array.reader().read(step);
        byte[] stored = new byte[values.remaining() / array.element().size()];
        if (array.element() == Element.UINT8) {
            values.get(stored);
        }
        for (int i = 0; values.hasRemaining(); i++) {
            double value = array.element().real(values);
            stored[i] = (byte) (int) value;
            if (Byte.toUnsignedInt(stored[i]) != value) {
                return null;
            }
        }
        int lastAxis = array.shape().get(2);
        if (lastAxis == 3) {
            return stored;
        }
        int pixels = lastAxis == 1 ? stored.length : stored.length / 3;
        int channelStride = lastAxis == 1 ? 0 : pixels;
        byte[] rgb = new byte[3 * pixels];
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = stored[i / 3 + i % 3 * channelStride];
        }
        return rgb;
    }
}
