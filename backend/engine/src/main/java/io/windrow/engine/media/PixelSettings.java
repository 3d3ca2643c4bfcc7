package io.windrow.engine.media;

import org.jspecify.annotations.Nullable;

/**
 * What is done to a decoded frame: a crop of the whole frame first, then a resize.
 *
 * @param depth null for a camera of colours
 */
public record PixelSettings(
        @Nullable Crop crop,
        @Nullable FrameSize resize,
        @Nullable Depth depth) {
    public static final PixelSettings NONE = new PixelSettings(null, null);

    /** The resize filter, as manifests name it. */
    public static final String FILTER = "swscale-bilinear";

    /** The filter for depth, where a mean of two distances would be no surface. */
    private static final String DEPTH_FILTER = "nearest";

    /** A rectangle of pixels. */
    public record Crop(int top, int left, int height, int width) {
        public boolean fits(FrameSize size) {
            return top >= 0
                    && left >= 0
                    && height > 0
                    && width > 0
                    && (long) top + height <= size.height()
                    && (long) left + width <= size.width();
        }

        public FrameSize size() {
            return new FrameSize(height, width);
        }
    }

    public PixelSettings(@Nullable Crop crop, @Nullable FrameSize resize) {
        this(crop, resize, null);
    }

    public PixelSettings withDepth(@Nullable Depth other) {
        return new PixelSettings(crop, resize, other);
    }

    /** Settings that give RGB from any camera. */
    public PixelSettings inColours() {
        return depth == null ? this : withDepth(depth.coloured());
    }

    public String filter() {
        return depth == null ? FILTER : DEPTH_FILTER;
    }

    public int pixelBytes() {
        return depth == null || depth.isColoured() ? 3 : depth.valueBytes();
    }

    /** The bytes of a result of this size. */
    public long bytes(FrameSize output) {
        return (long) pixelBytes() * output.height() * output.width();
    }

    /** Search indexes are cached under this text, so it names depth only where there is some. */
    @Override
    public String toString() {
        return "PixelSettings[crop=%s, resize=%s%s]".formatted(crop, resize, depth == null ? "" : ", depth=" + depth);
    }

    public FrameSize outputSize(FrameSize source) {
        if (resize != null) {
            return resize;
        }
        return crop == null ? source : crop.size();
    }
}
