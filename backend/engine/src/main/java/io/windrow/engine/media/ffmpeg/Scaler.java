package io.windrow.engine.media.ffmpeg;

import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.av_free;
import static org.bytedeco.ffmpeg.global.swscale.SWS_ACCURATE_RND;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BILINEAR;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BITEXACT;
import static org.bytedeco.ffmpeg.global.swscale.SWS_FULL_CHR_H_INP;
import static org.bytedeco.ffmpeg.global.swscale.SWS_FULL_CHR_H_INT;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_getCoefficients;
import static org.bytedeco.ffmpeg.global.swscale.sws_getContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale;
import static org.bytedeco.ffmpeg.global.swscale.sws_setColorspaceDetails;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameSize;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerPointer;

/** One swscale context: pictures of one format and size to pictures of another. */
public final class Scaler implements AutoCloseable {
    /** These flags make a resize give the same result on every CPU, and cost it almost nothing. */
    private static final int EXACT = SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP;

    private static final int NEUTRAL = 1 << 16;

    private final SwsContext context;
    private final int sourceHeight;

    /** How a picture is stored in memory. The {@code matrix} is an {@code AVColorSpace}. */
    public record Layout(FrameSize size, int pixelFormat, boolean fullRange, int matrix) {
        public static Layout rgb(FrameSize size) {
            return new Layout(size, AV_PIX_FMT_RGB24, true, 0);
        }
    }

    public Scaler(Layout from, Layout to, boolean exact) {
        sourceHeight = from.size().height();
        SwsContext created = sws_getContext(
                from.size().width(),
                from.size().height(),
                from.pixelFormat(),
                to.size().width(),
                to.size().height(),
                to.pixelFormat(),
                SWS_BILINEAR | (exact ? EXACT : 0),
                null,
                null,
                (DoublePointer) null);
        if (created == null) {
            throw new WindrowException(
                    ErrorCode.INVALID_MEDIA,
                    "FFmpeg cannot convert a %s picture to %s. Choose a size closer to the picture's own."
                            .formatted(from.size(), to.size()));
        }
        context = created;
        sws_setColorspaceDetails(
                context,
                sws_getCoefficients(from.matrix()),
                from.fullRange() ? 1 : 0,
                sws_getCoefficients(to.matrix()),
                to.fullRange() ? 1 : 0,
                0,
                NEUTRAL,
                NEUTRAL);
    }

    public void scale(
            PointerPointer<?> source, IntPointer sourceStrides, PointerPointer<?> target, IntPointer targetStrides) {
        Ffmpeg.check(sws_scale(context, source, sourceStrides, 0, sourceHeight, target, targetStrides), "converting");
    }

    @Override
    public void close() {
        sws_freeContext(context);
    }

    /** Packed RGB as the arrays of planes and strides that swscale takes. */
    public static final class RgbPlane implements AutoCloseable {
        private final BytePointer memory = Ffmpeg.allocate(128);
        private final PointerPointer<?> planes = new PointerPointer<>(memory);
        private final IntPointer strides = new IntPointer(memory.getPointer(64));

        public RgbPlane at(BytePointer firstPixel, int stride) {
            planes.put(0, firstPixel);
            strides.put(0, stride);
            return this;
        }

        public PointerPointer<?> planes() {
            return planes;
        }

        public IntPointer strides() {
            return strides;
        }

        @Override
        public void close() {
            av_free(memory);
        }
    }
}
