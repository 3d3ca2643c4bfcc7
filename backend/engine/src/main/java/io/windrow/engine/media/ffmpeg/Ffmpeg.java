package io.windrow.engine.media.ffmpeg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.media.FrameSize;
import org.bytedeco.ffmpeg.global.avutil;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.jspecify.annotations.Nullable;

/** Loads FFmpeg and turns its return values into exceptions. */
public final class Ffmpeg {
    /** Larger pictures are refused, so that a small file cannot claim gigabytes. */
    public static final long MAX_PIXELS = 8192L * 8192;

    static {
        // JavaCPP would refuse to allocate once the process, mapped caches included, outgrows the heap.
        System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxPhysicalBytes", "0");
        System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxBytes", "0");
        avutil.av_log_set_level(avutil.AV_LOG_QUIET);
    }

    private Ffmpeg() {}

    /** Runs this class's initialiser. Call it before any other use of FFmpeg or JavaCPP. */
    public static void load() {}

    /** Throws on a negative status. Use it for calls that bad input cannot make fail. */
    public static int check(int status, String doing) {
        if (status < 0) {
            throw new IllegalStateException("FFmpeg failed while %s: %s".formatted(doing, explain(status)));
        }
        return status;
    }

    public static <T extends Pointer> T allocated(@Nullable T pointer) {
        if (pointer == null || pointer.isNull()) {
            throw new IllegalStateException("FFmpeg could not allocate memory");
        }
        return pointer;
    }

    /** Zeroed and aligned memory that the caller gives to {@code av_free}. */
    public static BytePointer allocate(long bytes) {
        return new BytePointer(allocated(avutil.av_mallocz(bytes))).capacity(bytes);
    }

    public static String explain(int status) {
        byte[] text = new byte[256];
        avutil.av_strerror(status, text, text.length);
        return new String(text, UTF_8).trim();
    }

    public static FrameSize checkedSize(long height, long width) {
        if (height <= 0 || width <= 0) {
            throw BadMediaException.damaged("its header gives the size %dx%d".formatted(height, width));
        }
        if (height > MAX_PIXELS / width) {
            throw new BadMediaException("its size, %dx%d, is past the limit of %d pixels. Scale it down."
                    .formatted(height, width, MAX_PIXELS));
        }
        return new FrameSize((int) height, (int) width);
    }
}
