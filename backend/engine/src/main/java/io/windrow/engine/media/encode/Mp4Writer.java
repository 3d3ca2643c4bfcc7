package io.windrow.engine.media.encode;

import static org.bytedeco.ffmpeg.global.avcodec.av_packet_rescale_ts;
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
import static org.bytedeco.ffmpeg.global.avutil.av_d2q;
import static org.bytedeco.ffmpeg.global.avutil.av_inv_q;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVRational;

/** Puts the packets of one video, at a steady rate, into an mp4. */
public final class Mp4Writer implements AutoCloseable {
    private final Path file;
    private final AVFormatContext container;
    private final AVStream stream;
    private final AVRational period;

    public Mp4Writer(Path file, double fps, Consumer<AVCodecParameters> describe) {
        Ffmpeg.load();
        this.file = file;
        this.container = avformat_alloc_context().oformat(av_guess_format("mp4", null, null));
        this.stream = avformat_new_stream(container, null);
        try (AVRational rate = av_d2q(fps, 100_000)) {
            this.period = av_inv_q(rate);
        }
        try {
            describe.accept(stream.codecpar());
            stream.time_base(period);
            AVIOContext output = new AVIOContext(null);
            check(avio_open(output, "file:" + file.toAbsolutePath(), AVIO_FLAG_WRITE));
            container.pb(output);
            check(avformat_write_header(container, (AVDictionary) null));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Writes a packet whose time stamps are frame numbers. */
    public void write(AVPacket packet) {
        // A last frame without a duration would fall outside the edit list.
        packet.duration(1);
        av_packet_rescale_ts(packet, period, stream.time_base());
        check(av_write_frame(container, packet));
    }

    public void finish() {
        check(av_write_trailer(container));
    }

    private void check(int status) {
        if (status < 0) {
            throw WindrowException.from(new IOException(Ffmpeg.explain(status)), "writing video '%s'".formatted(file));
        }
    }

    @Override
    public void close() {
        avio_close(container.pb());
        avformat_free_context(container);
        period.close();
    }
}
