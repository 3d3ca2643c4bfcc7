package io.windrow.engine.media.decode;

import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_BE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_RGB;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;

import io.windrow.engine.media.Depth;
import io.windrow.engine.media.DepthColours;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.media.container.ImageHeader;
import io.windrow.engine.media.ffmpeg.BadMediaException;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVPixFmtDescriptor;

/** A decoded picture of one number for each pixel. */
public record DepthPlane(FrameSize size, boolean isFloat, Samples samples) {
    /** Reads the picture's pixels. */
    public interface Samples {
        float at(int row, int column);
    }

    /** A view of the picture's first plane, valid as long as the picture is. */
    public static DepthPlane of(AVFrame picture) {
        AVPixFmtDescriptor format = av_pix_fmt_desc_get(picture.format());
        if (format.comp(0).depth() <= Byte.SIZE || (format.flags() & AV_PIX_FMT_FLAG_RGB) != 0) {
            throw unlike("colours or 8 bits");
        }
        int stride = picture.linesize(0);
        int step = format.comp(0).step();
        ByteBuffer plane = picture.data(0)
                .capacity((long) stride * picture.height())
                .asByteBuffer()
                .order((format.flags() & AV_PIX_FMT_FLAG_BE) != 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        return new DepthPlane(
                new FrameSize(picture.height(), picture.width()),
                false,
                (row, column) -> plane.getChar(row * stride + column * step));
    }

    /** Decodes a TIFF with Java's own reader, since FFmpeg's has no floats. */
    public static DepthPlane ofTiff(byte[] file, ImageHeader header) {
        if (header.depth() == null) {
            throw unlike("colours or 8 bits");
        }
        ImageReader reader = ImageIO.getImageReadersByFormatName("tiff").next();
        try (ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            reader.setInput(input);
            Raster raster = reader.read(0).getRaster();
            return new DepthPlane(
                    new FrameSize(raster.getHeight(), raster.getWidth()),
                    header.depth().isFloat(),
                    (row, column) -> raster.getSampleFloat(column, row, 0));
        } catch (IOException | RuntimeException e) {
            throw BadMediaException.damaged("its pixels are cut short or damaged");
        } finally {
            reader.dispose();
        }
    }

    /** Writes the pixels after the crop and the resize, which takes the pixel nearest to each one's centre. */
    public void convert(PixelSettings settings, ByteBuffer target) {
        Depth depth = Objects.requireNonNull(settings.depth());
        float[] ofCode = depth.codes() == null ? null : depth.codes().millimetres();
        if (ofCode == null && depth.isFloat() != isFloat) {
            throw unlike(isFloat ? "floats" : "whole numbers");
        }
        PixelSettings.Crop crop =
                Objects.requireNonNullElse(settings.crop(), new PixelSettings.Crop(0, 0, size.height(), size.width()));
        FrameSize output = settings.outputSize(size);
        int[] columns = nearest(crop.left(), crop.width(), output.width());
        ByteBuffer into = target.duplicate().order(ByteOrder.LITTLE_ENDIAN);
        for (int row : nearest(crop.top(), crop.height(), output.height())) {
            for (int column : columns) {
                float sample = samples.at(row, column);
                float value = ofCode == null ? sample : ofCode[Math.min((int) sample, ofCode.length - 1)];
                if (depth.isColoured()) {
                    DepthColours.put(into, value, depth.unit());
                } else {
                    depth.put(into, value);
                }
            }
        }
    }

    private static int[] nearest(int start, int length, int count) {
        return IntStream.range(0, count)
                .map(each -> start + (int) ((2L * each + 1) * length / (2L * count)))
                .toArray();
    }

    private static BadMediaException unlike(String found) {
        return new BadMediaException(
                "it has %s, unlike the depth in its camera's first picture. Leave its rows out.".formatted(found));
    }
}
