package io.windrow.engine.formats.recordings;

import io.windrow.engine.cache.ScratchFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.PacketStream;
import io.windrow.engine.media.VideoCodec;
import io.windrow.engine.streams.catalog.MessageRows;
import io.windrow.engine.streams.messages.Undecodable;
import io.windrow.engine.table.VideoFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.data.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Copies the packets of a topic of video into mp4 files. A row can point into a file only once that is whole, so the
 * rows wait until then. A file ends at a keyframe, when it is large or the pictures change their size.
 */
final class TopicVideo implements Closeable {
    private static final long FILE_BYTES = 64 << 20;
    private static final int FILE_FRAMES = 10_000;

    private final TopicRows.Shared shared;
    private final PacketStream packets;
    private final ScratchFolder folder = new ScratchFolder();
    private final List<GenericRow> waiting = new ArrayList<>();
    private PacketStream.@Nullable VideoOut file;
    private long bytes;
    private int files;

    TopicVideo(VideoCodec codec, TopicRows.Shared shared) {
        this.shared = shared;
        this.packets = new PacketStream(codec);
    }

    /** Takes one frame with its row, and gives its size. */
    FrameSize add(ByteBuffer data, GenericRow row) throws IOException {
        PacketStream.Packet packet = packets.next(data);
        if (packet == null || packet.order() == PacketStream.Order.AFTER_LOSS) {
            throw new Undecodable("they hold no frame, or need an earlier frame that was not recorded");
        }
        if (packet.order() == PacketStream.Order.REORDERED) {
            throw new Damage(
                    "its video has B-frames, so a message's time is not that of its picture. Record without them");
        }
        if (file != null
                && packet.isKeyframe()
                && (bytes > FILE_BYTES
                        || waiting.size() > FILE_FRAMES
                        || !file.size().equals(packet.size()))) {
            finishFile();
        }
        if (file == null) {
            // The table's writer knows a video by its path, so no two have the same.
            file = packets.open(folder.file(++files + ".mp4"), packet.size());
        }
        file.write(packet);
        bytes += data.limit();
        waiting.add(row);
        return file.size();
    }

    void finishFile() throws IOException {
        if (file == null) {
            return;
        }
        file.finish();
        file.close();
        file = null;
        Path path = folder.file(files + ".mp4");
        try {
            int frames = shared.media().examine(MediaSource.of(path)).frameCount();
            if (frames != waiting.size()) {
                throw new Damage("%d messages of video hold %d frames".formatted(waiting.size(), frames));
            }
        } catch (WindrowException e) {
            throw e.code() == ErrorCode.INVALID_MEDIA ? new Damage("its video does not decode") : e;
        }
        VideoFile video = new VideoFile(path);
        for (int frame = 0; frame < waiting.size(); frame++) {
            shared.rows().add(MessageRows.withPicture(waiting.get(frame), MessageRows.VIDEO, video.frame(frame)), 0);
        }
        shared.rows().drain();
        Files.delete(path);
        waiting.clear();
        bytes = 0;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
        packets.close();
        folder.close();
    }
}
