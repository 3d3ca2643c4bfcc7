package io.windrow.engine.formats.recordings;

import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.VideoCodec;
import io.windrow.engine.streams.catalog.MessageRows;
import io.windrow.engine.streams.catalog.TopicSummary;
import io.windrow.engine.streams.messages.Struct;
import io.windrow.engine.streams.messages.Undecodable;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericRow;
import org.jspecify.annotations.Nullable;

/** Stores the pictures of one topic: files and video as they came, and raw pixels without loss. */
final class TopicPictures implements Closeable {
    private static final Pattern TYPES = Pattern.compile("(?s).*(Image|Video)");
    private static final Pattern VIDEO_FORMATS = Pattern.compile("h\\.?26[45]|hevc");

    private final TopicRows.Shared shared;
    private @Nullable TopicVideo video;
    private TopicSummary.@Nullable Footage camera;

    /** A picture that has been checked, and whose file may still have to be encoded. */
    record Still(FrameSize size, @Nullable Depth depth, Supplier<byte[]> file, boolean isEncoded) {}

    TopicPictures(TopicRows.Shared shared) {
        this.shared = shared;
    }

    /** Types are known by their names and their members, so ROS's, Foxglove's and a team's own copies all count. */
    static boolean mayBeIn(String type) {
        return TYPES.matcher(type).matches();
    }

    static boolean isIn(Struct message) {
        return message.get("data") != null
                && (message.get("format") instanceof String || message.get("encoding") instanceof String);
    }

    /** Adds the row with its picture, or throws {@link Undecodable} and adds nothing. */
    void add(Struct message, GenericRow row) throws IOException {
        ByteBuffer data = bytes(message.get("data"));
        String format = message.text("format").toLowerCase(Locale.ROOT);
        if (VIDEO_FORMATS.matcher(format).matches()) {
            if (video == null) {
                video = new TopicVideo(format.endsWith("4") ? VideoCodec.H264 : VideoCodec.HEVC, shared);
            }
            requireStorage(TopicSummary.Storage.VIDEO);
            note(video.add(data, row), TopicSummary.Storage.VIDEO);
            return;
        }
        Still still = message.get("format") instanceof String
                ? CompressedPictures.read(format, data, shared.media())
                : RawPictures.read(message, data);
        requireStorage(TopicSummary.Storage.of(still.depth()));
        note(still.size(), TopicSummary.Storage.of(still.depth()));
        Supplier<GenericRow> whole = () -> MessageRows.withPicture(
                row, MessageRows.PICTURE, Blob.fromData(still.file().get()));
        if (still.isEncoded()) {
            shared.rows().add(whole.get(), data.limit());
        } else {
            shared.rows().addLater(whole, Math.max(data.limit(), still.size().rgbBytes()));
        }
    }

    private static ByteBuffer bytes(@Nullable Object data) {
        if (data instanceof ByteBuffer bytes) {
            return bytes;
        }
        try {
            if (data instanceof String base64) {
                return ByteBuffer.wrap(Base64.getDecoder().decode(base64));
            }
        } catch (IllegalArgumentException e) {
            throw new Undecodable("their pictures are not base64");
        }
        throw new Undecodable("their pictures are not bytes");
    }

    private void requireStorage(TopicSummary.Storage storage) {
        if (camera != null && camera.storage() != storage) {
            throw new Undecodable("its pictures change between colours, depth and video");
        }
    }

    private void note(FrameSize size, TopicSummary.Storage storage) {
        if (camera == null || !camera.size().equals(size)) {
            camera = new TopicSummary.Footage(camera == null ? size : camera.size(), camera != null, storage);
        }
    }

    TopicSummary.@Nullable Footage camera() {
        return camera;
    }

    void finish() throws IOException {
        if (video != null) {
            video.finishFile();
        }
    }

    @Override
    public void close() throws IOException {
        if (video != null) {
            video.close();
        }
    }
}
