package io.windrow.engine.media.cache;

import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.PixelSettings;

/** Identifies a decoded frame. Equal keys mean equal pixels, in any batch and any version. */
public record FrameKey(String source, int ordinal, PixelSettings settings) {
    public static FrameKey of(FrameRequest request) {
        return new FrameKey(request.frame().source().key(), request.frame().ordinal(), request.settings());
    }
}
