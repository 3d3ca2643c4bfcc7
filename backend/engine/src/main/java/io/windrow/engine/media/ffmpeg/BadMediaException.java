package io.windrow.engine.media.ffmpeg;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.MediaSource;

/**
 * Says what is wrong with a video or image and how to fix it. Code that knows the source's name turns it into a user's
 * error, with {@link #inVideo} or {@link #inImage}.
 */
public final class BadMediaException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The reason completes the sentence "Video 'name' cannot be read: ". */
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
