package io.windrow.engine.media;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One distinct picture of a batch, and the buffer that it is decoded into. */
final class FrameSlot {
    private final FrameRequest request;
    private @Nullable NativeBuffer buffer;
    private @Nullable FrameSize size;

    /** Equal keys mean equal pixels, in any batch. */
    record Key(String source, int ordinal, PixelSettings settings) {
        static Key of(FrameRequest request) {
            return new Key(request.frame().source().key(), request.frame().ordinal(), request.settings());
        }
    }

    FrameSlot(FrameRequest request) {
        this.request = request;
    }

    FrameRef frame() {
        return request.frame();
    }

    PixelSettings settings() {
        return request.settings();
    }

    /** Checks the settings against the picture's size, and leases room for the result. */
    NativeBuffer lease(FrameSize source, FrameBuffers buffers) {
        PixelSettings.Crop crop = settings().crop();
        if (crop != null && !crop.fits(source)) {
            throw new WindrowException(
                    ErrorCode.INVALID_SPEC,
                    "The crop [%d, %d, %d, %d] does not fit the %s frames of '%s'. Choose a crop inside the frame."
                            .formatted(
                                    crop.top(),
                                    crop.left(),
                                    crop.height(),
                                    crop.width(),
                                    source,
                                    frame().source().name()));
        }
        FrameSize output = settings().outputSize(source);
        if (output.height() <= 0 || output.width() <= 0 || output.height() > Ffmpeg.MAX_PIXELS / output.width()) {
            throw new WindrowException(
                    ErrorCode.INVALID_SPEC,
                    "Frames cannot be resized to %s. Choose a size of 1 to %d pixels."
                            .formatted(output, Ffmpeg.MAX_PIXELS));
        }
        size = output;
        buffer = buffers.lease(output.rgbBytes());
        return buffer;
    }

    NativeBuffer buffer() {
        return Objects.requireNonNull(buffer, "The frames are closed");
    }

    FrameSize size() {
        return Objects.requireNonNull(size);
    }

    void release(FrameBuffers buffers) {
        if (buffer != null) {
            buffers.release(buffer);
            buffer = null;
        }
    }
}
