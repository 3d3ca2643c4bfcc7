package io.windrow.engine.media;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_BT470BG;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY16BE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY8;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB48BE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;

import io.windrow.engine.media.encode.FloatTiff;
import io.windrow.engine.media.encode.RgbEncoder;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import io.windrow.engine.media.ffmpeg.Scaler.Layout;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVPacket;

/** Encodes tightly packed pixels as a still image. The buffer's position is left alone. */
public final class Pictures {
    private Pictures() {}

    /** A copy of the pixels as they are. */
    public static byte[] bytes(ByteBuffer rgb, FrameSize size) {
        byte[] pixels = new byte[rgb.remaining()];
        rgb.get(rgb.position(), pixels);
        return pixels;
    }

    public static byte[] png(ByteBuffer rgb, FrameSize size) {
        return png(rgb, size, 3, Byte.SIZE);
    }

    /** A PNG of 1 or 3 channels. Samples have 8 bits, or 16 with the high byte first. */
    public static byte[] png(ByteBuffer samples, FrameSize size, int channels, int bits) {
        Ffmpeg.load();
        int format = bits == Byte.SIZE
                ? (channels == 1 ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_RGB24)
                : (channels == 1 ? AV_PIX_FMT_GRAY16BE : AV_PIX_FMT_RGB48BE);
        Layout layout = new Layout(size, format, true, 0);
        Map<String, String> options = Map.of("pred", "sub", "compression_level", "2");
        return encode(new RgbEncoder("png", layout, channels * bits / Byte.SIZE, layout, 1, options), samples);
    }

    public static byte[] jpeg(ByteBuffer rgb, FrameSize size) {
        Layout layout = new Layout(size, AV_PIX_FMT_YUV420P, true, AVCOL_SPC_BT470BG);
        return encode(new RgbEncoder("mjpeg", layout, 1, Map.of("qmin", "3", "qmax", "3")), rgb);
    }

    /** Depth without loss: a TIFF of floats, or a PNG of whole numbers up to 65535. */
    public static byte[] depth(float[] values, FrameSize size, boolean isFloat) {
        if (isFloat) {
            return FloatTiff.of(values, size);
        }
        ByteBuffer samples = ByteBuffer.allocate(values.length * Character.BYTES);
        for (float value : values) {
            samples.putChar((char) value);
        }
        return png(samples.flip(), size, 1, Character.SIZE);
    }

    private static byte[] encode(RgbEncoder encoder, ByteBuffer rgb) {
        ByteArrayOutputStream image = new ByteArrayOutputStream();
        Consumer<AVPacket> output = packet -> {
            byte[] bytes = new byte[packet.size()];
            packet.data().get(bytes);
            image.writeBytes(bytes);
        };
        try (encoder) {
            encoder.encode(rgb, output);
            encoder.finish(output);
        }
        return image.toByteArray();
    }
}
