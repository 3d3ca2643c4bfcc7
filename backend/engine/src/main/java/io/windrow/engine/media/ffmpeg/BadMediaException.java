package io.windrow.engine.media.ffmpeg;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.MediaSource;

/** What is wrong with some bytes and how to fix it, from code that does not know whose they are. */
public final class BadMediaException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** @param reason follows "cannot be read: " */
    public BadMediaException(String reason) {
        super(reason);
    }

    public static BadMediaException damaged(String how) {
        return new BadMediaException(how + ". Replace it with a sound copy.");
    }

    public WindrowException inVideo(MediaSource source) {
        return named("Video", source);
    }

    public WindrowException inImage(MediaSource source) {
        return named("Image", source);
    }

    private WindrowException named(String kind, MediaSource source) {
        return new WindrowException(
                ErrorCode.INVALID_MEDIA,
                "%s '%s' cannot be read: %s".formatted(kind, source.name(), getMessage()),
                this);
    }
}
