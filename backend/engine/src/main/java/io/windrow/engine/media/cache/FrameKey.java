package io.windrow.engine.media.cache;

import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.PixelSettings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Identifies a decoded frame. Equal keys mean equal pixels, in any batch and any version. */
public record FrameKey(String source, int ordinal, PixelSettings settings) {
    public static FrameKey of(FrameRequest request) {
        return new FrameKey(request.frame().source().key(), request.frame().ordinal(), request.settings());
    }

    /** Stands for all frames of this video with these settings. */
    FrameKey clip() {
        return new FrameKey(source, 0, settings);
    }

    // A record's own two methods go through method handles, which are slow on a server that has just started.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FrameKey key
                && ordinal == key.ordinal
                && source.equals(key.source)
                && Objects.equals(settings, key.settings);
    }

    @Override
    public int hashCode() {
        return source.hashCode() * 1_000_003 + ordinal;
    }
}
