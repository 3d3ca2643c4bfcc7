package io.windrow.engine.media;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One distinct picture of a batch, and the memory that it is in: the cache's, or a buffer that it is decoded into. */
final class FrameSlot {
    private final FrameRequest request;
    private final FrameKey key;
    private final FrameCache cache;
    private final FrameBuffers buffers;
    private final @Nullable Consumer<FrameSlot> user;
    private @Nullable NativeBuffer buffer;
    private @Nullable CachedFrame cached;
    private @Nullable FrameSize size;
    private boolean filled;

    /** With a user, the slot hands its picture over as soon as it has it, and then lets go of the memory. */
    FrameSlot(FrameRequest request, FrameCache cache, FrameBuffers buffers, @Nullable Consumer<FrameSlot> user) {
        this.request = request;
        this.key = FrameKey.of(request);
        this.cache = cache;
        this.buffers = buffers;
        this.user = user;
    }

    /** A slot whose picture is wanted only by the cache. */
    static FrameSlot forCache(FrameRequest request, FrameCache cache, FrameBuffers buffers) {
        return new FrameSlot(request, cache, buffers, slot -> {});
    }

    FrameRef frame() {
        return request.frame();
    }

    FrameKey key() {
        return key;
    }

    PixelSettings settings() {
        return request.settings();
    }

    boolean isFilled() {
        return filled;
    }

    /** Takes over a lease from the cache, if there is one. */
    boolean hold(@Nullable CachedFrame leased) {
        if (leased != null) {
            cached = leased;
            size = leased.size;
        }
        return leased != null;
    }

    /** Checks the settings against the picture's size, and leases room for the result. */
    NativeBuffer lease(FrameSize source) {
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

    /** Call once the pixels are in place. */
    void finish() {
        filled = true;
        if (cached == null) {
            cache.offer(key, size(), pixels());
        }
        if (user != null) {
            user.accept(this);
            release();
        }
    }

    ByteBuffer pixels() {
        return cached != null
                ? cached.pixels()
                : Objects.requireNonNull(buffer, "The frames are closed")
                        .bytes()
                        .asReadOnlyBuffer();
    }

    FrameSize size() {
        return Objects.requireNonNull(size);
    }

    void release() {
        if (buffer != null) {
            buffers.release(buffer);
            buffer = null;
        }
        if (cached != null) {
            cache.release(cached);
            cached = null;
        }
    }
}
