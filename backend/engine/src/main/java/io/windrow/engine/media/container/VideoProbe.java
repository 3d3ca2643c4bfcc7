package io.windrow.engine.media.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_ALL;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_NEW_EXTRADATA;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_side_data_get;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_ATTACHED_PIC;
import static org.bytedeco.ffmpeg.global.avformat.av_find_input_format;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entries_count;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.UprightMark;
import io.windrow.engine.media.VideoCodec;
import io.windrow.engine.media.VideoIndex;
import io.windrow.engine.media.ffmpeg.BadMediaException;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avcodec.AVPacketSideData;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.javacpp.IntPointer;

/** Builds a video's index with FFmpeg's demuxers. It runs in the probe's child process. */
public final class VideoProbe {
    private static final int MAX_PACKETS = 10_000_000;
    private static final int MATROSKA_MAGIC = 0x1A45DFA3;
    private static final int LONGEST_BLOCK_HEADER = 32;
    private static final Set<String> FIRST_MP4_BOXES = Set.of("ftyp", "moov", "mdat", "free", "skip", "wide", "styp");

    private final MediaSource.Reader reader;
    private final long length;
    private final boolean isMp4;

    private VideoProbe(MediaSource.Reader reader, long length, boolean isMp4) {
        this.reader = reader;
        this.length = length;
        this.isMp4 = isMp4;
    }

    public static VideoIndex index(MediaSource.Reader reader, long length) throws IOException {
        Ffmpeg.load();
        boolean isMp4 = isMp4(reader, length);
        if (UprightMark.ends(reader, length)) {
            return new VideoProbe(reader, length - UprightMark.BYTES, isMp4)
                    .demux()
                    .upright();
        }
        return new VideoProbe(reader, length, isMp4).demux();
    }

    /** True for an mp4 or mov file, and false for Matroska or WebM. Any other file is refused. */
    public static boolean isMp4(MediaSource.Reader reader, long length) throws IOException {
        byte[] start = new byte[8];
        reader.readFully(0, start, 0, (int) Math.min(length, start.length));
        boolean isMp4 = FIRST_MP4_BOXES.contains(new String(start, 4, 4, ISO_8859_1));
        if (!isMp4 && ByteBuffer.wrap(start).getInt() != MATROSKA_MAGIC) {
            throw BadMediaException.damaged(length == 0 ? "it is empty" : "it is not an mp4, mov, mkv or webm file");
        }
        return isMp4;
    }

    private VideoIndex demux() throws IOException {
        Mp4Payloads skipped = isMp4 ? Mp4Payloads.find(reader, length) : Mp4Payloads.NONE;
        try (DemuxerInput input = new DemuxerInput(reader, length, skipped)) {
            AVFormatContext container = Ffmpeg.allocated(avformat_alloc_context());
            container.pb(input.context());
            container.flags(
                    container.flags() | AVFormatContext.AVFMT_FLAG_NOPARSE | AVFormatContext.AVFMT_FLAG_NOFILLIN);
            // A container can refer to other files and hosts. Allowing only a protocol that does not exist blocks them
            // all.
            av_opt_set(container, "protocol_whitelist", "none", 0);
            int status = avformat_open_input(
                    container, "", av_find_input_format(isMp4 ? "mp4" : "matroska"), (AVDictionary) null);
            if (status < 0) {
                throw BadMediaException.damaged(
                        "its header is missing or damaged, as when a recording is not finalised");
            }
            try {
                return index(container, videoStream(container));
            } finally {
                avformat_close_input(container);
            }
        }
    }

    private static AVStream videoStream(AVFormatContext container) {
        AVStream video = null;
        for (int number = 0; number < container.nb_streams(); number++) {
            AVStream stream = container.streams(number);
            if (video == null
                    && stream.codecpar().codec_type() == AVMEDIA_TYPE_VIDEO
                    && (stream.disposition() & AV_DISPOSITION_ATTACHED_PIC) == 0) {
                video = stream;
            } else {
                stream.discard(AVDISCARD_ALL);
            }
        }
        if (video == null) {
            throw BadMediaException.damaged("it has no video stream");
        }
        return video;
    }

    private VideoIndex index(AVFormatContext container, AVStream stream) throws IOException {
        AVCodecParameters parameters = stream.codecpar();
        VideoCodec codec =
                VideoCodec.named(avcodec_get_name(parameters.codec_id()).getString());
        byte[] extradata = new byte[parameters.extradata_size()];
        if (extradata.length > 0) {
            parameters.extradata().get(extradata);
        }
        PacketTable packets = readPackets(container, stream);
        if (isMp4 && packets.count() < avformat_index_get_entries_count(stream)) {
            throw cutShort(packets);
        }
        FrameSize size = codec == VideoCodec.MPEG4 && parameters.width() == 0
                ? Mpeg4Header.size(extradata.length > 0 ? extradata : startOfFirstPacket(packets))
                : Ffmpeg.checkedSize(parameters.height(), parameters.width());
        StreamFormat format = new StreamFormat(
                codec,
                size,
                parameters.color_range(),
                parameters.color_space(),
                packets.reorderDepth(),
                ByteBuffer.wrap(extradata));
        VideoIndex index = new VideoIndex(format, av_q2d(stream.time_base()), packets, flagOf(parameters), false);
        if (index.frameCount() == 0) {
            throw BadMediaException.damaged("it has no frames");
        }
        return index;
    }

    private static Orientation flagOf(AVCodecParameters parameters) {
        AVPacketSideData display = av_packet_side_data_get(
                parameters.coded_side_data(), parameters.nb_coded_side_data(), AV_PKT_DATA_DISPLAYMATRIX);
        if (display == null) {
            return Orientation.AS_STORED;
        }
        IntPointer matrix = new IntPointer(display.data());
        return Orientation.ofMatrix(matrix.get(0), matrix.get(1), matrix.get(3), matrix.get(4));
    }

    private byte[] startOfFirstPacket(PacketTable packets) throws IOException {
        if (packets.count() == 0) {
            return new byte[0];
        }
        byte[] start = new byte[Math.min(packets.size(0), 256)];
        reader.readFully(packets.offset(0), start, 0, start.length);
        return start;
    }

    private PacketTable readPackets(AVFormatContext container, AVStream stream) throws IOException {
        PacketTable packets = new PacketTable(1024);
        AVPacket packet = Ffmpeg.allocated(av_packet_alloc());
        try {
            int status;
            while ((status = av_read_frame(container, packet)) >= 0) {
                if (packet.stream_index() == stream.index()) {
                    add(packet, packets);
                }
                av_packet_unref(packet);
            }
            if (status != AVERROR_EOF) {
                throw cutShort(packets);
            }
            return packets;
        } finally {
            av_packet_free(packet);
        }
    }

    private void add(AVPacket packet, PacketTable packets) throws IOException {
        if ((packet.flags() & AV_PKT_FLAG_CORRUPT) != 0
                || packet.pts() == AV_NOPTS_VALUE
                || packet.pos() < 0
                || packet.pos() + packet.size() > length) {
            throw cutShort(packets);
        }
        if (packets.count() == MAX_PACKETS) {
            throw new BadMediaException("it has more than %d frames. Split it.".formatted(MAX_PACKETS));
        }
        if (av_packet_side_data_get(packet.side_data(), packet.side_data_elems(), AV_PKT_DATA_NEW_EXTRADATA) != null) {
            throw new BadMediaException(
                    "its codec settings change at frame %d. Encode it again in one piece.".formatted(packets.count()));
        }
        int flags = ((packet.flags() & AV_PKT_FLAG_KEY) != 0 ? PacketTable.KEYFRAME : 0)
                | ((packet.flags() & AV_PKT_FLAG_DISCARD) != 0 ? PacketTable.HIDDEN : 0);
        packets.add(isMp4 ? packet.pos() : payloadOffset(packet), packet.size(), packet.pts(), flags);
    }

    /** Matroska gives the position of a packet's block, whose header has no fixed size. */
    private long payloadOffset(AVPacket packet) throws IOException {
        byte[] payload = new byte[Math.min(packet.size(), 256)];
        packet.data().get(payload);
        byte[] block = new byte[(int) Math.min(payload.length + LONGEST_BLOCK_HEADER, length - packet.pos())];
        reader.readFully(packet.pos(), block, 0, block.length);
        // The track's number, a time and flags come first.
        for (int start = 4; start + payload.length <= block.length; start++) {
            if (Arrays.equals(block, start, start + payload.length, payload, 0, payload.length)) {
                return packet.pos() + start;
            }
        }
        throw new BadMediaException("its blocks are compressed or laced. Copy it with 'ffmpeg -i IN -c copy OUT.mp4'.");
    }

    private static BadMediaException cutShort(PacketTable packets) {
        return BadMediaException.damaged(
                "it is cut short or damaged after %s".formatted(Wording.count(packets.count(), "frame")));
    }
}
