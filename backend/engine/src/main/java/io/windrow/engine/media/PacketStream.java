package io.windrow.engine.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_H264;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_HEVC;
import static org.bytedeco.ffmpeg.global.avcodec.AV_INPUT_BUFFER_PADDING_SIZE;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avcodec.av_parser_close;
import static org.bytedeco.ffmpeg.global.avcodec.av_parser_init;
import static org.bytedeco.ffmpeg.global.avcodec.av_parser_parse2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_PICTURE_TYPE_B;

import io.windrow.engine.media.encode.Mp4Writer;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.ArrayUtils;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParserContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;

/** H.264 or HEVC as cameras send it: a frame in each message, with start codes between its units. It is copied, not decoded. */
public final class PacketStream implements AutoCloseable {
    /** Rows name their frames by number, so the rate matters only to a program that plays the file. */
    private static final double RATE = 30;

    private final boolean isH264;
    private final int codecId;
    private final AVCodecContext context;
    private final AVCodecParserContext parser;
    private final AVPacket buffer;
    /** The latest units that describe the stream, by their type. */
    private final Map<Integer, byte[]> parameterSets = new TreeMap<>();

    private int lastCount;
    /** By how much the encoder's count of pictures rises with each frame. It is 0 until two have come. */
    private int usualStep;

    private boolean isBroken = true;

    /** One frame. A keyframe starts with the parameter sets, so that decoding can begin at it. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Packet(byte[] bytes, Order order, FrameSize size) {
        public boolean isKeyframe() {
            return order == Order.KEYFRAME;
        }
    }

    /** How a frame follows those that were sent before it. */
    public enum Order {
        KEYFRAME,
        NEXT,
        /** A frame that it builds on is missing, so it would decode to a smear. */
        AFTER_LOSS,
        /** It is to be shown before an earlier message's frame. */
        REORDERED
    }

    public PacketStream(VideoCodec codec) {
        Ffmpeg.load();
        this.isH264 = codec == VideoCodec.H264;
        this.codecId = isH264 ? AV_CODEC_ID_H264 : AV_CODEC_ID_HEVC;
        this.context = Ffmpeg.allocated(avcodec_alloc_context3(null)).codec_id(codecId);
        this.parser = Ffmpeg.allocated(av_parser_init(codecId)).flags(AVCodecParserContext.PARSER_FLAG_COMPLETE_FRAMES);
        this.buffer = Ffmpeg.allocated(av_packet_alloc());
    }

    /** Null for a message with no frame, or one that comes before the stream has been described. */
    public @Nullable Packet next(ByteBuffer message) {
        byte[] bytes = new byte[message.remaining()];
        message.duplicate().get(bytes);
        Map<Integer, byte[]> own = new TreeMap<>();
        boolean hasFrame = false;
        for (int start = nextUnit(bytes, 0); !hasFrame && start < bytes.length; ) {
            int type = isH264 ? bytes[start + 3] & 0x1F : (bytes[start + 3] >> 1) & 0x3F;
            hasFrame = isH264 ? type >= 1 && type <= 5 : type <= 31;
            int end = hasFrame ? bytes.length : nextUnit(bytes, start + 3);
            if (isH264 ? type == 7 || type == 8 : type >= 32 && type <= 34) {
                own.merge(type, Arrays.copyOfRange(bytes, start, end), ArrayUtils::addAll);
            }
            start = end;
        }
        parameterSets.putAll(own);
        if (bytes.length > 0) {
            parse(bytes);
        }
        if (!hasFrame
                || parser.width() <= 0
                || parser.height() <= 0
                || (long) parser.width() * parser.height() > Ffmpeg.MAX_PIXELS) {
            return null;
        }
        boolean isKeyframe = parser.key_frame() == 1;
        return new Packet(
                isKeyframe && own.size() < parameterSets.size() ? ArrayUtils.addAll(description(), bytes) : bytes,
                orderOf(isKeyframe),
                new FrameSize(parser.height(), parser.width()));
    }

    private Order orderOf(boolean isKeyframe) {
        int step = parser.output_picture_number() - lastCount;
        lastCount = parser.output_picture_number();
        if (isKeyframe) {
            isBroken = false;
            return Order.KEYFRAME;
        }
        if (step < 0 && parser.pict_type() == AV_PICTURE_TYPE_B) {
            return Order.REORDERED;
        }
        if (usualStep == 0 && !isBroken) {
            // H.264 usually counts the two fields of a frame.
            usualStep = Math.max(step, isH264 ? 2 : 1);
        }
        isBroken |= step < 0 || step > usualStep;
        return isBroken ? Order.AFTER_LOSS : Order.NEXT;
    }

    /** The position of the next start code that a unit follows, or the array's length. */
    private static int nextUnit(byte[] bytes, int from) {
        for (int at = from; at + 3 < bytes.length; at++) {
            if (bytes[at] == 0 && bytes[at + 1] == 0 && bytes[at + 2] == 1) {
                return at;
            }
        }
        return bytes.length;
    }

    private void parse(byte[] bytes) {
        load(bytes);
        try (PointerPointer<BytePointer> frame = new PointerPointer<>(1L);
                IntPointer length = new IntPointer(1L)) {
            av_parser_parse2(parser, context, frame, length, buffer.data(), bytes.length, 0, 0, 0);
        }
    }

    private void load(byte[] bytes) {
        av_packet_unref(buffer);
        Ffmpeg.check(av_new_packet(buffer, bytes.length), "allocating a packet");
        buffer.data().put(bytes);
    }

    private byte[] description() {
        return parameterSets.values().stream().reduce(new byte[0], ArrayUtils::addAll);
    }

    /** Starts an mp4 for the keyframe that {@link #next} has just given, and the frames after it. */
    public VideoOut open(Path file, FrameSize size) {
        byte[] description = description();
        return new VideoOut(size, new Mp4Writer(file, RATE, codec -> {
            codec.codec_type(AVMEDIA_TYPE_VIDEO)
                    .codec_id(codecId)
                    .height(size.height())
                    .width(size.width());
            codec.extradata(Ffmpeg.allocate((long) description.length + AV_INPUT_BUFFER_PADDING_SIZE)
                            .put(description))
                    .extradata_size(description.length);
        }));
    }

    /** An mp4 that is being written. */
    public final class VideoOut implements AutoCloseable {
        private final FrameSize size;
        private final Mp4Writer writer;
        private long frames;

        private VideoOut(FrameSize size, Mp4Writer writer) {
            this.size = size;
            this.writer = writer;
        }

        public FrameSize size() {
            return size;
        }

        public void write(Packet packet) {
            load(packet.bytes());
            writer.write(buffer.pts(frames).dts(frames++).flags(packet.isKeyframe() ? AV_PKT_FLAG_KEY : 0));
        }

        public void finish() {
            writer.finish();
        }

        @Override
        public void close() {
            writer.close();
        }
    }

    @Override
    public void close() {
        av_parser_close(parser);
        avcodec_free_context(context);
        av_packet_free(buffer);
    }
}
