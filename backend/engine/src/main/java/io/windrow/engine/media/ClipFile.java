package io.windrow.engine.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_INPUT_BUFFER_PADDING_SIZE;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_descriptor_get_by_name;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;

import io.windrow.engine.media.container.PacketTable;
import io.windrow.engine.media.container.StreamFormat;
import io.windrow.engine.media.encode.Mp4Writer;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import java.io.IOException;
import java.nio.file.Path;
import org.bytedeco.ffmpeg.avcodec.AVPacket;

/** An mp4 made of clips, one after another, whose packets are copied as they are. */
public final class ClipFile implements AutoCloseable {
    private final StreamFormat format;
    private final Mp4Writer writer;
    private long frames;
    private long bytes;

    /** Starts a file for clips of the same format as {@code like}. It does not add that clip. */
    public ClipFile(Path file, double fps, Clip like) {
        StreamFormat format = like.index().format();
        this.format = format;
        this.writer = new Mp4Writer(file, fps, codec -> {
            byte[] extradata = format.extradataBytes();
            codec.codec_type(AVMEDIA_TYPE_VIDEO)
                    .codec_id(avcodec_descriptor_get_by_name(format.codec().ffmpegName())
                            .id());
            codec.height(format.size().height()).width(format.size().width());
            codec.color_range(format.colourRange())
                    .color_space(format.colourMatrix())
                    .video_delay(format.reorderDepth());
            codec.extradata(Ffmpeg.allocate((long) extradata.length + AV_INPUT_BUFFER_PADDING_SIZE)
                            .put(extradata))
                    .extradata_size(extradata.length);
        });
    }

    /**
     * Whether the clip can be appended. It needs the same format and no frame reordering, because an open GOP cannot
     * follow another video.
     */
    public boolean canTake(Clip clip) {
        return format.equals(clip.index().format()) && format.reorderDepth() == 0;
    }

    /** Appends a clip, and returns the frame number in this file at which the wanted frames start. */
    public long add(Clip clip) throws IOException {
        PacketTable table = clip.index().packets();
        long start = frames;
        AVPacket packet = Ffmpeg.allocated(av_packet_alloc());
        try (MediaSource.Reader video = clip.source().open()) {
            for (int number : clip.packets()) {
                byte[] data = new byte[table.size(number)];
                video.readFully(table.offset(number), data, 0, data.length);
                Ffmpeg.check(av_new_packet(packet, data.length), "allocating a packet");
                packet.data().put(data);
                packet.pts(start + clip.placeOf(number)).dts(frames++ - format.reorderDepth());
                packet.flags(table.isKeyframe(number) ? AV_PKT_FLAG_KEY : 0);
                writer.write(packet);
                av_packet_unref(packet);
                bytes += data.length;
            }
        } finally {
            av_packet_free(packet);
        }
        return start + clip.leadIn();
    }

    public long frames() {
        return frames;
    }

    public long bytes() {
        return bytes;
    }

    /** Completes the file. Without this call it cannot be played. */
    public void finish() {
        writer.finish();
    }

    @Override
    public void close() {
        writer.close();
    }
}
