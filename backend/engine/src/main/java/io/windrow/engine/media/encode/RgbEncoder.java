package io.windrow.engine.media.encode;

import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_encoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_packet;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_frame;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_MPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AV_OPT_SEARCH_CHILDREN;
import static org.bytedeco.ffmpeg.global.avutil.av_d2q;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_make_writable;
import static org.bytedeco.ffmpeg.global.avutil.av_inv_q;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import io.windrow.engine.media.ffmpeg.NativeBuffer;
import io.windrow.engine.media.ffmpeg.Scaler;
import io.windrow.engine.media.ffmpeg.Scaler.Layout;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVRational;

/** A libavcodec encoder that takes tightly packed pixels, by default RGB. */
public final class RgbEncoder implements AutoCloseable {
    private final FrameSize size;
    private final Scaler scaler;
    private final AVCodecContext context;
    private final AVFrame picture;
    private final AVPacket packet;
    private final NativeBuffer rgb;
    private final Scaler.RgbPlane plane;
    private long pictures;

    public RgbEncoder(String name, Layout layout, double fps, Map<String, String> options) {
        this(name, Layout.rgb(layout.size()), 3, layout, fps, options);
    }

    /** @param given how the caller lays out its pictures, in one plane */
    public RgbEncoder(
            String name, Layout given, int pixelBytes, Layout layout, double fps, Map<String, String> options) {
        Ffmpeg.load();
        AVCodec codec = avcodec_find_encoder_by_name(name);
        if (codec == null) {
            throw new IllegalStateException("This build of FFmpeg has no encoder named " + name);
        }
        size = layout.size();
        scaler = new Scaler(given, layout, true);
        context = Ffmpeg.allocated(avcodec_alloc_context3(codec));
        picture = Ffmpeg.allocated(av_frame_alloc());
        packet = Ffmpeg.allocated(av_packet_alloc());
        rgb = new NativeBuffer((long) pixelBytes * size.height() * size.width());
        plane = new Scaler.RgbPlane().at(rgb.pointerAt(0), pixelBytes * size.width());
        try (AVRational rate = av_d2q(fps, 100_000);
                AVRational period = av_inv_q(rate)) {
            int range = layout.fullRange() ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
            context.height(size.height()).width(size.width()).pix_fmt(layout.pixelFormat());
            context.color_range(range).colorspace(layout.matrix());
            context.framerate(rate).time_base(period).thread_count(1);
            options.forEach((option, value) ->
                    Ffmpeg.check(av_opt_set(context, option, value, AV_OPT_SEARCH_CHILDREN), "setting " + option));
            Ffmpeg.check(avcodec_open2(context, codec, (AVDictionary) null), "opening " + name);
            picture.height(size.height()).width(size.width()).format(layout.pixelFormat());
            picture.color_range(range).colorspace(layout.matrix());
            Ffmpeg.check(av_frame_get_buffer(picture, 0), "allocating a picture");
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public AVCodecContext context() {
        return context;
    }

    /** Encodes the buffer's remaining bytes, and leaves its position alone. */
    public void encode(ByteBuffer pixels, Consumer<AVPacket> output) {
        if (pixels.remaining() != rgb.size()) {
            throw new IllegalArgumentException(
                    "A %s picture has %d bytes, not %d".formatted(size, rgb.size(), pixels.remaining()));
        }
        rgb.bytes().put(0, pixels, pixels.position(), pixels.remaining());
        Ffmpeg.check(av_frame_make_writable(picture), "allocating a picture");
        scaler.scale(plane.planes(), plane.strides(), picture.data(), picture.linesize());
        picture.pts(pictures++);
        Ffmpeg.check(avcodec_send_frame(context, picture), "encoding");
        receive(output);
    }

    public void finish(Consumer<AVPacket> output) {
        Ffmpeg.check(avcodec_send_frame(context, null), "encoding");
        receive(output);
    }

    private void receive(Consumer<AVPacket> output) {
        int status;
        while ((status = avcodec_receive_packet(context, packet)) != AVERROR_EAGAIN() && status != AVERROR_EOF) {
            Ffmpeg.check(status, "encoding");
            output.accept(packet);
            av_packet_unref(packet);
        }
    }

    @Override
    public void close() {
        avcodec_free_context(context);
        av_frame_free(picture);
        av_packet_free(packet);
        scaler.close();
        rgb.close();
        plane.close();
    }
}
