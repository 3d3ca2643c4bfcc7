package io.windrow.engine.media;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_BT470BG;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;

import io.windrow.engine.media.encode.RgbEncoder;
import io.windrow.engine.media.ffmpeg.Scaler.Layout;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVPacket;

/** Encodes tightly packed RGB as a still image. The buffer's position is left alone. */
public final class Pictures {
    private Pictures() {}

    /** A copy of the pixels as they are. */
    public static byte[] bytes(ByteBuffer rgb, FrameSize size) {
        byte[] pixels = new byte[(int) size.rgbBytes()];
        rgb.get(rgb.position(), pixels);
        return pixels;
    }

    public static byte[] png(ByteBuffer rgb, FrameSize size) {
        return encode("png", Layout.rgb(size), Map.of("pred", "sub", "compression_level", "2"), rgb);
    }

    public static byte[] jpeg(ByteBuffer rgb, FrameSize size) {
        Layout layout = new Layout(size, AV_PIX_FMT_YUV420P, true, AVCOL_SPC_BT470BG);
        return encode("mjpeg", layout, Map.of("qmin", "3", "qmax", "3"), rgb);
    }

    private static byte[] encode(String encoderName, Layout layout, Map<String, String> options, ByteBuffer rgb) {
        ByteArrayOutputStream image = new ByteArrayOutputStream();
        Consumer<AVPacket> output = packet -> {
            byte[] bytes = new byte[packet.size()];
            packet.data().get(bytes);
            image.writeBytes(bytes);
        };
        try (RgbEncoder encoder = new RgbEncoder(encoderName, layout, 1, options)) {
            encoder.encode(rgb, output);
            encoder.finish(output);
        }
        return image.toByteArray();
    }
}
