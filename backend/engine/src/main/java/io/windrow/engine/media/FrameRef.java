package io.windrow.engine.media;

/**
 * One picture: a frame of a video, or a still image.
 *
 * @param ordinal the frame's number in display order, or {@link #STILL}
 */
public record FrameRef(MediaSource source, int ordinal) {
    public static final int STILL = -1;

    public static FrameRef still(MediaSource source) {
        return new FrameRef(source, STILL);
    }

    public boolean isStill() {
        return ordinal == STILL;
    }
}
