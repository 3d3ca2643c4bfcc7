package io.windrow.engine.media.decode;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ411P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ420P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ422P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ440P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ444P;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.media.PixelSettings.Crop;
import io.windrow.engine.media.ffmpeg.NativeBuffer;
import io.windrow.engine.media.ffmpeg.Scaler;
import io.windrow.engine.media.ffmpeg.Scaler.Layout;
import java.util.Set;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;

/** Turns decoded pictures of one layout into tightly packed RGB, under one set of pixel settings. */
public final class RgbConverter implements AutoCloseable {
    /** At other widths swscale leaves a row's last pixels unwritten, or writes past them. */
    private static final int ROW_PIXELS = 64;

    private static final Set<Integer> FULL_RANGE_FORMATS = Set.of(
            AV_PIX_FMT_YUVJ411P, AV_PIX_FMT_YUVJ420P, AV_PIX_FMT_YUVJ422P, AV_PIX_FMT_YUVJ440P, AV_PIX_FMT_YUVJ444P);

    private final Crop crop;
    private final Stage conversion;
    private final @Nullable Stage resizeAfterCrop;
    private final Scaler.RgbPlane cropped;

    /** The input layout and settings of a converter. Converters of equal kinds are interchangeable. */
    public record Kind(Layout source, PixelSettings settings) {
        public static Kind of(AVFrame picture, PixelSettings settings) {
            int format = picture.format();
            boolean isGrey = av_pix_fmt_desc_get(format).nb_components() <= 2;
            boolean fullRange =
                    picture.color_range() == AVCOL_RANGE_JPEG || isGrey || FULL_RANGE_FORMATS.contains(format);
            FrameSize size = new FrameSize(picture.height(), picture.width());
            return new Kind(new Layout(size, format, fullRange, picture.colorspace()), settings);
        }
    }

    public RgbConverter(Kind kind) {
        FrameSize whole = kind.source().size();
        FrameSize output = kind.settings().outputSize(whole);
        Crop asked = kind.settings().crop();
        if (asked == null || asked.size().equals(whole)) {
            crop = new Crop(0, 0, output.height(), output.width());
            conversion = new Stage(kind.source(), output);
            resizeAfterCrop = null;
        } else {
            // Cutting before the conversion would shift the chroma samples of an odd offset.
            crop = asked;
            conversion = new Stage(kind.source(), whole);
            try {
                resizeAfterCrop = crop.size().equals(output) ? null : new Stage(Layout.rgb(crop.size()), output);
            } catch (RuntimeException e) {
                conversion.close();
                throw e;
            }
        }
        cropped = new Scaler.RgbPlane();
    }

    public void convert(AVFrame picture, NativeBuffer target) {
        if (crop.size().equals(conversion.size)) {
            conversion.scalePacked(picture.data(), picture.linesize(), target);
            return;
        }
        conversion.scale(picture.data(), picture.linesize(), conversion.padded);
        int corner = crop.top() * conversion.stride + 3 * crop.left();
        if (resizeAfterCrop == null) {
            conversion.copyRows(corner, crop.size(), target);
        } else {
            cropped.at(conversion.padded.pointerAt(corner), conversion.stride);
            resizeAfterCrop.scalePacked(cropped.planes(), cropped.strides(), target);
        }
    }

    @Override
    public void close() {
        conversion.close();
        if (resizeAfterCrop != null) {
            resizeAfterCrop.close();
        }
        cropped.close();
    }

    /** One pass through swscale, into RGB rows that are padded for it. */
    private static final class Stage {
        private final FrameSize size;
        private final int stride;
        private final Scaler scaler;
        private final NativeBuffer padded;
        private final Scaler.RgbPlane plane;

        Stage(Layout source, FrameSize size) {
            this.size = size;
            this.stride = 3 * ROW_PIXELS * ((size.width() + ROW_PIXELS - 1) / ROW_PIXELS);
            this.scaler = new Scaler(source, Layout.rgb(size), !source.size().equals(size));
            this.padded = new NativeBuffer((long) stride * size.height());
            this.plane = new Scaler.RgbPlane();
        }

        void scalePacked(PointerPointer<?> source, IntPointer strides, NativeBuffer target) {
            if (stride == 3 * size.width()) {
                scale(source, strides, target);
            } else {
                scale(source, strides, padded);
                copyRows(0, size, target);
            }
        }

        void scale(PointerPointer<?> source, IntPointer strides, NativeBuffer target) {
            plane.at(target.pointerAt(0), stride);
            scaler.scale(source, strides, plane.planes(), plane.strides());
        }

        void copyRows(int corner, FrameSize part, NativeBuffer target) {
            int rowBytes = 3 * part.width();
            for (int row = 0; row < part.height(); row++) {
                target.bytes().put(row * rowBytes, padded.bytes(), corner + row * stride, rowBytes);
            }
        }

        void close() {
            scaler.close();
            padded.close();
            plane.close();
        }
    }
}
