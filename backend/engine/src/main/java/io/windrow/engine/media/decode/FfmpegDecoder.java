package io.windrow.engine.media.decode;

import static org.bytedeco.ffmpeg.global.avcodec.AV_INPUT_BUFFER_PADDING_SIZE;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_NEW_EXTRADATA;
import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_new_side_data;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_flush_buffers;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set;

import io.windrow.engine.media.VideoCodec;
import io.windrow.engine.media.container.StreamFormat;
import io.windrow.engine.media.ffmpeg.BadMediaException;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** A single-threaded libavcodec decoder: batches are spread over threads by GOP instead. */
public final class FfmpegDecoder implements VideoDecoder {
    private static final int TRY_AGAIN = AVERROR_EAGAIN();

    private final AVCodecContext context;
    private final AVPacket input = av_packet_alloc();
    private final AVFrame picture = av_frame_alloc();
    private final byte[] parameterSets;
    private boolean atStart = true;

    private FfmpegDecoder(String name, byte[] parameterSets, Consumer<AVCodecContext> settings) {
        this.parameterSets = parameterSets;
        AVCodec codec = avcodec_find_decoder_by_name(name);
        if (codec == null) {
            throw new IllegalStateException("This build of FFmpeg has no decoder named " + name);
        }
        context = Ffmpeg.allocated(avcodec_alloc_context3(codec));
        // The limit is doubled because the decoder counts the padding of each row too.
        context.thread_count(1).max_pixels(2 * Ffmpeg.MAX_PIXELS);
        settings.accept(context);
        if (avcodec_open2(context, codec, (AVDictionary) null) < 0) {
            close();
            throw BadMediaException.damaged("its codec settings are invalid");
        }
    }

    static FfmpegDecoder forVideo(StreamFormat format) {
        byte[] extradata = format.extradataBytes();
        VideoCodec codec = format.codec();
        // Parameter sets from inside a video's packets survive a flush, so the container's are sent again at each
        // start.
        boolean resend = codec == VideoCodec.H264 || codec == VideoCodec.HEVC;
        return new FfmpegDecoder(codec.decoder(), resend ? extradata : new byte[0], context -> {
            context.height(format.size().height()).width(format.size().width());
            context.color_range(format.colourRange()).colorspace(format.colourMatrix());
            // If the H.264 decoder has to discover the reorder depth itself, it drops a frame.
            context.has_b_frames(format.reorderDepth());
            if (extradata.length > 0) {
                context.extradata(Ffmpeg.allocate((long) extradata.length + AV_INPUT_BUFFER_PADDING_SIZE)
                        .put(extradata));
                context.extradata_size(extradata.length);
            }
            // These two would skip a damaged slice without marking the picture.
            if (codec == VideoCodec.HEVC || codec == VideoCodec.MJPEG) {
                failOnDamage(context);
            }
        });
    }

    public static FfmpegDecoder forImage(String name) {
        return new FfmpegDecoder(name, new byte[0], FfmpegDecoder::failOnDamage);
    }

    private static void failOnDamage(AVCodecContext context) {
        Ffmpeg.check(av_opt_set(context, "err_detect", "explode", 0), "setting up a decoder");
    }

    @Override
    public boolean decode(int packet, byte[] bytes, int offset, int length, Output output) {
        if (length == 0) {
            return true;
        }
        Ffmpeg.check(av_new_packet(input, length), "allocating a packet");
        input.data().put(bytes, offset, length);
        // The time stamp follows the packet to its picture, however the decoder reorders them.
        input.pts(packet);
        if (atStart && parameterSets.length > 0) {
            Ffmpeg.allocated(av_packet_new_side_data(input, AV_PKT_DATA_NEW_EXTRADATA, parameterSets.length))
                    .put(parameterSets);
        }
        atStart = false;
        int status = avcodec_send_packet(context, input);
        av_packet_unref(input);
        return receive(output) && status >= 0;
    }

    @Override
    public void finish(Output output) {
        avcodec_send_packet(context, null);
        receive(output);
        avcodec_flush_buffers(context);
        atStart = true;
    }

    private boolean receive(Output output) {
        int status;
        while ((status = avcodec_receive_frame(context, picture)) >= 0) {
            try {
                output.accept((int) picture.pts(), picture);
            } finally {
                av_frame_unref(picture);
            }
        }
        return status == TRY_AGAIN || status == AVERROR_EOF;
    }

    @Override
    public void close() {
        avcodec_free_context(context);
        av_packet_free(input);
        av_frame_free(picture);
    }
}
