package io.windrow.benchmarks;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AV1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_flush_buffers;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avformat.av_find_best_stream;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_find_stream_info;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BILINEAR;
import static org.bytedeco.ffmpeg.global.swscale.sws_getContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.bytedeco.javacpp.DoublePointer;

/**
 * The baseline for video benchmarks: it decodes frames with FFmpeg alone, and none of Windrow's code. The packets are
 * in memory, and each thread keeps a decoder open. Nothing is freed until the process ends.
 */
final class BareVideo {
    private final AVFormatContext file = new AVFormatContext(null);
    private final AVCodecParameters format;
    private final List<AVPacket> packets = new ArrayList<>();
    private final List<Integer> displayOrder;

    @SuppressWarnings("ThreadLocalUsage") // One for each video and thread is the intent.
    private final ThreadLocal<Decoder> decoders = ThreadLocal.withInitial(Decoder::new);

    BareVideo(Path path) {
        av_log_set_level(AV_LOG_QUIET);
        check(avformat_open_input(file, path.toString(), null, null));
        check(avformat_find_stream_info(file, (AVDictionary) null));
        int stream = check(av_find_best_stream(file, AVMEDIA_TYPE_VIDEO, -1, -1, (AVCodec) null, 0));
        format = file.streams(stream).codecpar();
        for (AVPacket packet = av_packet_alloc(); av_read_frame(file, packet) >= 0; packet = av_packet_alloc()) {
            if (packet.stream_index() == stream) {
                packets.add(packet);
            }
        }
        displayOrder = IntStream.range(0, packets.size())
                .boxed()
                .sorted(Comparator.comparingLong(i -> packets.get(i).pts()))
                .toList();
    }

    /** One task for each GOP that holds some of these frames. A task returns how many of them it decoded. */
    List<Callable<Integer>> tasks(Set<Integer> ordinals, boolean toRgb) {
        Map<Integer, SortedSet<Integer>> gops = new TreeMap<>();
        for (int ordinal : ordinals) {
            int packet = displayOrder.get(ordinal);
            int keyframe = packet;
            while ((packets.get(keyframe).flags() & AV_PKT_FLAG_KEY) == 0) {
                keyframe--;
            }
            gops.computeIfAbsent(keyframe, unused -> new TreeSet<>()).add(packet);
        }
        return gops.entrySet().stream()
                .<Callable<Integer>>map(gop -> () -> decoders.get().decode(gop.getKey(), gop.getValue(), toRgb))
                .toList();
    }

    private static int check(int status) {
        if (status < 0) {
            throw new IllegalStateException("FFmpeg failed with " + status);
        }
        return status;
    }

    private final class Decoder {
        private final AVCodec codec = format.codec_id() == AV_CODEC_ID_AV1
                ? avcodec_find_decoder_by_name("libaom-av1")
                : avcodec_find_decoder(format.codec_id());
        private final AVCodecContext context = avcodec_alloc_context3(codec);
        private final AVFrame picture = av_frame_alloc();
        private final AVFrame rgb =
                av_frame_alloc().width(format.width()).height(format.height()).format(AV_PIX_FMT_RGB24);
        private final SwsContext scaler = sws_getContext(
                format.width(),
                format.height(),
                format.format(),
                format.width(),
                format.height(),
                AV_PIX_FMT_RGB24,
                SWS_BILINEAR,
                null,
                null,
                (DoublePointer) null);

        Decoder() {
            check(avcodec_parameters_to_context(context, format));
            check(avcodec_open2(context.thread_count(1), codec, (AVDictionary) null));
            check(av_frame_get_buffer(rgb, 64));
        }

        int decode(int keyframe, SortedSet<Integer> wanted, boolean toRgb) {
            Set<Long> times =
                    wanted.stream().map(packet -> packets.get(packet).pts()).collect(Collectors.toSet());
            int found = 0;
            for (int packet = keyframe; packet <= wanted.last() + 1; packet++) {
                check(avcodec_send_packet(context, packet <= wanted.last() ? packets.get(packet) : null));
                while (avcodec_receive_frame(context, picture) >= 0) {
                    if (times.contains(picture.pts())) {
                        if (toRgb) {
                            sws_scale(
                                    scaler,
                                    picture.data(),
                                    picture.linesize(),
                                    0,
                                    format.height(),
                                    rgb.data(),
                                    rgb.linesize());
                        }
                        found++;
                    }
                }
            }
            avcodec_flush_buffers(context);
            return found;
        }
    }
}
