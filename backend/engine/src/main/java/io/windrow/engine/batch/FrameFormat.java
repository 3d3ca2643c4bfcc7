package io.windrow.engine.batch;

/** How a batch carries frames. */
public enum FrameFormat {
    /** A tensor of exact pixels. */
    RGB,
    /** A list of JPEG files, for a slow link. */
    JPEG
}
