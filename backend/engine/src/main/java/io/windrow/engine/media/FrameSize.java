package io.windrow.engine.media;

/** A picture's size in pixels. */
public record FrameSize(int height, int width) {
    public long rgbBytes() {
        return 3L * height * width;
    }

    @Override
    public String toString() {
        return height + "x" + width;
    }
}
