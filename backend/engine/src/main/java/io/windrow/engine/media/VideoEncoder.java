package io.windrow.engine.media;

import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_from_context;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_SMPTE170M;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;

import io.windrow.engine.media.encode.Mp4Writer;
import io.windrow.engine.media.encode.RgbEncoder;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import io.windrow.engine.media.ffmpeg.Scaler.Layout;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Writes an mp4 from RGB frames. The file is whole once this is closed. */
public final class VideoEncoder implements AutoCloseable {
    private final RgbEncoder encoder;
    private final Mp4Writer writer;
    private boolean closed;

    /**
     * @param size even, and at least 16, in both directions
     * @param codec {@link VideoCodec#H264} or {@link VideoCodec#AV1}
     */
    public VideoEncoder(Path file, FrameSize size, double fps, VideoCodec codec, int keyframeInterval) {
        this(file, size, fps, codec, keyframeInterval, codec == VideoCodec.H264 ? 20 : 24);
    }

    /** @param quality the codec's quantiser, from 1 (best) to 51 */
    public VideoEncoder(Path file, FrameSize size, double fps, VideoCodec codec, int keyframeInterval, int quality) {
        if (!canEncode(size)) {
            throw new IllegalArgumentException("A video's sides must be even and at least 16, not " + size);
        }
        this.encoder = open(size, fps, codec, keyframeInterval, quality);
        try {
            this.writer = new Mp4Writer(
                    file,
                    fps,
                    parameters -> Ffmpeg.check(
                            avcodec_parameters_from_context(parameters, encoder.context()), "describing a video"));
        } catch (RuntimeException e) {
            encoder.close();
            throw e;
        }
    }

    public static boolean canEncode(FrameSize size) {
        return size.height() % 2 == 0 && size.width() % 2 == 0 && Math.min(size.height(), size.width()) >= 16;
    }

    private static RgbEncoder open(FrameSize size, double fps, VideoCodec codec, int keyframeInterval, int quality) {
        String interval = String.valueOf(keyframeInterval);
        Map<String, String> options =
                new HashMap<>(Map.of("g", interval, "keyint_min", interval, "flags", "+global_header"));
        String name;
        switch (codec) {
            case H264 -> {
                name = "libopenh264";
                // Its rate control has no mode of constant quality, so the quantiser is held in a narrow range.
                options.putAll(Map.of(
                        "qmin",
                        String.valueOf(Math.max(1, quality - 2)),
                        "qmax",
                        String.valueOf(Math.min(51, quality + 2)),
                        "b",
                        "20M"));
            }
            case AV1 -> {
                // SVT-AV1 is faster, but writes to standard error whatever FFmpeg's log level is.
                name = "libaom-av1";
                options.putAll(Map.of(
                        "usage", "realtime", "cpu-used", "8", "crf", String.valueOf(quality), "lag-in-frames", "0"));
            }
            default -> throw new IllegalArgumentException("Only H264 and AV1 can be encoded, not " + codec);
        }
        return new RgbEncoder(name, new Layout(size, AV_PIX_FMT_YUV420P, false, AVCOL_SPC_SMPTE170M), fps, options);
    }

    /** Adds a frame of tightly packed RGB rows. */
    public void write(byte[] rgb) {
        if (closed) {
            throw new IllegalStateException("The encoder is closed");
        }
        encoder.encode(ByteBuffer.wrap(rgb), writer::write);
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (encoder;
                writer) {
            encoder.finish(writer::write);
            writer.finish();
        }
    }
}
