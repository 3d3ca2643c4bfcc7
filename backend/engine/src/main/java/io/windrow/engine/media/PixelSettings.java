package io.windrow.engine.media;

import org.jspecify.annotations.Nullable;

/** What is done to a decoded frame: a crop of the whole RGB frame first, then a resize. */
public record PixelSettings(@Nullable Crop crop, @Nullable FrameSize resize) {
    public static final PixelSettings NONE = new PixelSettings(null, null);

    /** The resize filter, as manifests name it. */
    public static final String FILTER = "swscale-bilinear";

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

    public FrameSize outputSize(FrameSize source) {
        if (resize != null) {
            return resize;
        }
        return crop == null ? source : crop.size();
    }
}
