package io.windrow.engine.media;

/** One picture to decode, and what to do to its pixels. */
public record FrameRequest(FrameRef frame, PixelSettings settings) {}
