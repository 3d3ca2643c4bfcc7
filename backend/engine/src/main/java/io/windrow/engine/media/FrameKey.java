package io.windrow.engine.media;

/** Equal keys mean equal pixels, in any batch and any version. */
record FrameKey(String source, int ordinal, PixelSettings settings) {
    static FrameKey of(FrameRequest request) {
        return new FrameKey(request.frame().source().key(), request.frame().ordinal(), request.settings());
    }
}
