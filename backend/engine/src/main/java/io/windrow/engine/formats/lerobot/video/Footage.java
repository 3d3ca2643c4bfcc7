package io.windrow.engine.formats.lerobot.video;

import io.windrow.engine.media.VideoCodec;
import java.util.function.IntUnaryOperator;

/**
 * One camera's video for an episode, and the frame of it that each row takes.
 *
 * @param needsMark whether the video is stored with an {@code UprightMark}
 */
public record Footage(String path, VideoCodec codec, double fps, IntUnaryOperator frameOfRow, boolean needsMark) {}
