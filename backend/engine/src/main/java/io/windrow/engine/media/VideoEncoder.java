package io.windrow.engine.media;

import static org.bytedeco.ffmpeg.global.avcodec.av_packet_rescale_ts;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_from_context;
import static org.bytedeco.ffmpeg.global.avformat.AVIO_FLAG_WRITE;
import static org.bytedeco.ffmpeg.global.avformat.av_guess_format;
import static org.bytedeco.ffmpeg.global.avformat.av_write_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_write_trailer;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_free_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_new_stream;
import static org.bytedeco.ffmpeg.global.avformat.avformat_write_header;
import static org.bytedeco.ffmpeg.global.avformat.avio_close;
import static org.bytedeco.ffmpeg.global.avformat.avio_open;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_SMPTE170M;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.Scaler.Layout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;

/** Writes an mp4 from RGB frames. The file is whole once this is closed. */
public final class VideoEncoder implements AutoCloseable {
    private final Path file;
    private final RgbEncoder encoder;
    private final AVFormatContext container;
    private final AVStream stream;
    private boolean closed;

    /**
     * @param size even, and at least 16, in both directions
     * @param codec {@link VideoCodec#H264} or {@link VideoCodec#AV1}
     */
    public VideoEncoder(Path file, FrameSize size, double fps, VideoCodec codec, int keyframeInterval) {
        if (size.height() % 2 != 0 || size.width() % 2 != 0 || Math.min(size.height(), size.width()) < 16) {
            throw new IllegalArgumentException("A video's sides must be even and at least 16, not " + size);
        }
        this.file = file;
        this.encoder = open(size, fps, codec, keyframeInterval);
        this.container = avformat_alloc_context().oformat(av_guess_format("mp4", null, null));
        this.stream = avformat_new_stream(container, null);
        try {
            check(avcodec_parameters_from_context(stream.codecpar(), encoder.context()));
            stream.time_base(encoder.context().time_base());
            AVIOContext output = new AVIOContext(null);
            check(avio_open(output, "file:" + file.toAbsolutePath(), AVIO_FLAG_WRITE));
            container.pb(output);
            check(avformat_write_header(container, (AVDictionary) null));
        } catch (RuntimeException e) {
            free();
            throw e;
        }
    }

    private static RgbEncoder open(FrameSize size, double fps, VideoCodec codec, int keyframeInterval) {
        String interval = String.valueOf(keyframeInterval);
        Map<String, String> options =
                new HashMap<>(Map.of("g", interval, "keyint_min", interval, "flags", "+global_header"));
        String name;
        switch (codec) {
            case H264 -> {
                name = "libopenh264";
                // Its rate control has no mode of constant quality, so the quantiser is held in a narrow range.
                options.putAll(Map.of("qmin", "18", "qmax", "22", "b", "20M"));
            }
            case AV1 -> {
                // SVT-AV1 is faster, but writes to standard error whatever FFmpeg's log level is.
                name = "libaom-av1";
                options.putAll(Map.of("usage", "realtime", "cpu-used", "8", "crf", "24", "lag-in-frames", "0"));
            }
            default -> throw new IllegalArgumentException("Only H264 and AV1 can be encoded, not " + codec);
        }
        return new RgbEncoder(name, new Layout(size, AV_PIX_FMT_YUV420P, false, AVCOL_SPC_SMPTE170M), fps, options);
    }

    /** Adds a frame of tightly packed RGB rows. */
    public void write(byte[] rgb) {
        if (closed) {
            throw new IllegalStateException("The encoder of %s is closed".formatted(file));
        }
        encoder.encode(ByteBuffer.wrap(rgb), this::store);
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            encoder.finish(this::store);
            check(av_write_trailer(container));
        } finally {
            free();
        }
    }

    private void store(AVPacket packet) {
        // A last frame without a duration would fall outside the edit list.
        packet.duration(1);
        av_packet_rescale_ts(packet, encoder.context().time_base(), stream.time_base());
        check(av_write_frame(container, packet));
    }

    private void check(int status) {
        if (status < 0) {
            throw WindrowException.from(new IOException(Ffmpeg.explain(status)), "writing video '%s'".formatted(file));
        }
    }

    private void free() {
        avio_close(container.pb());
        avformat_free_context(container);
        encoder.close();
    }
}
