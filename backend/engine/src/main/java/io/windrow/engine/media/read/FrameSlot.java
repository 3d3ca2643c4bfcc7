package io.windrow.engine.media.read;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.media.cache.CachedFrame;
import io.windrow.engine.media.cache.FrameKey;
import io.windrow.engine.media.cache.FrameStore;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import io.windrow.engine.media.ffmpeg.NativeBuffer;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One distinct picture of a batch, and the memory that it is in: the cache's, or a buffer that it is decoded into. */
public final class FrameSlot {
    private final FrameRequest request;
    private final FrameKey key;
    private final FrameStore cache;
    private final FrameBuffers buffers;
    private final @Nullable Consumer<FrameSlot> user;
    private @Nullable NativeBuffer buffer;
    private @Nullable CachedFrame cached;
    private @Nullable FrameSize size;
    private boolean filled;

    /**
     * If {@code user} is given, it is called as soon as the picture is ready, and the slot then releases its memory.
     */
    public FrameSlot(FrameRequest request, FrameStore cache, FrameBuffers buffers, @Nullable Consumer<FrameSlot> user) {
        this.request = request;
        this.key = FrameKey.of(request);
        this.cache = cache;
        this.buffers = buffers;
        this.user = user;
    }

    /** A slot whose picture is wanted only by the cache. */
    public static FrameSlot forCache(FrameRequest request, FrameStore cache, FrameBuffers buffers) {
        return new FrameSlot(request, cache, buffers, slot -> {});
    }

    FrameRef frame() {
        return request.frame();
    }

    public FrameKey key() {
        return key;
    }

    PixelSettings settings() {
        return request.settings();
    }

    boolean isFilled() {
        return filled;
    }

    /** Takes over a lease on a cached frame, and says whether there was one. */
    public boolean hold(@Nullable CachedFrame leased) {
        if (leased != null) {
            cached = leased;
            size = leased.size();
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
        buffer = buffers.lease(settings().bytes(output));
        return buffer;
    }

    /** Call once the pixels are in place. */
    public void finish() {
        filled = true;
        if (cached == null) {
            cache.offer(key, size(), pixels());
        }
        if (user != null) {
            user.accept(this);
            release();
        }
    }

    public ByteBuffer pixels() {
        return cached != null
                ? cached.pixels()
                : Objects.requireNonNull(buffer, "The frames are closed")
                        .bytes()
                        .asReadOnlyBuffer();
    }

    public FrameSize size() {
        return Objects.requireNonNull(size);
    }

    public void release() {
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
