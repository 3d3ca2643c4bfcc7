package io.windrow.engine.media;

import io.windrow.engine.media.ffmpeg.BadMediaException;
import java.util.Locale;

/** The video codecs that Windrow decodes. In each, one packet shows one frame. */
public enum VideoCodec {
    H264("h264"),
    HEVC("hevc"),
    // FFmpeg's own AV1 decoder works only with a hardware accelerator.
    AV1("libaom-av1"),
    MPEG4("mpeg4"),
    VP9("vp9"),
    MJPEG("mjpeg");

    private final String decoder;

    VideoCodec(String decoder) {
        this.decoder = decoder;
    }

    public static VideoCodec named(String ffmpegName) {
        for (VideoCodec codec : values()) {
            if (codec.ffmpegName().equals(ffmpegName)) {
                return codec;
            }
        }
        throw new BadMediaException(
                "its codec is '%s'. Encode it as H.264, HEVC, AV1, MPEG-4, VP9 or Motion JPEG.".formatted(ffmpegName));
    }

    /** The name that {@code ffprobe} shows. */
    public String ffmpegName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String decoder() {
        return decoder;
    }
}
