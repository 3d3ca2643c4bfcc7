package io.windrow.engine.streams.catalog;

import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.streams.messages.MessageSchema;
import io.windrow.engine.table.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One topic of one recording.
 *
 * @param decoded how many of its messages can be used
 * @param longest the bytes of its longest message
 * @param header the times of its messages' own stamps, if they have any
 * @param lag how long after those stamps they were logged
 * @param rateHz leaves the dropouts out; null with fewer than two times
 * @param dropouts the longest stretches without a message, in log time
 * @param names those in its messages' own lists of names, such as joints
 */
public record TopicSummary(
        String topic,
        MessageSchema schema,
        long messages,
        long decoded,
        int longest,
        Span log,
        @Nullable Span header,
        @Nullable Span lag,
        @Nullable Double rateHz,
        List<Span> dropouts,
        @Nullable Footage camera,
        List<MessageField> fields,
        List<String> names) {
    private static final long MOST_SOUND_LAG = 1_000_000_000L;

    /** What a topic's messages can be used as. */
    public enum TopicKind {
        IMAGE,
        DEPTH,
        VALUES,
        BYTES
    }

    /**
     * What a topic's pictures are.
     *
     * @param size that of the first
     */
    public record Footage(FrameSize size, boolean sizesDiffer, Storage storage) {}

    /** How a topic's pictures are stored. It is the same in every recording of a table. */
    public enum Storage {
        IMAGES,
        VIDEO,
        WHOLE_DEPTH,
        FLOAT_DEPTH;

        public @Nullable Depth depth() {
            return this == WHOLE_DEPTH ? Depth.MILLIMETRES : this == FLOAT_DEPTH ? Depth.METRES : null;
        }

        public Column column() {
            return this == VIDEO ? MessageRows.VIDEO : MessageRows.PICTURE;
        }

        public static Storage of(@Nullable Depth depth) {
            return depth == null ? IMAGES : depth.isFloat() ? FLOAT_DEPTH : WHOLE_DEPTH;
        }
    }

    public TopicKind kind() {
        if (camera != null) {
            return camera.storage().depth() == null ? TopicKind.IMAGE : TopicKind.DEPTH;
        }
        return decoded > 0 ? TopicKind.VALUES : TopicKind.BYTES;
    }

    /** Whether the stamps advance, on the same clock as the log's. Real ones are often zero, or count from a boot. */
    public boolean hasSoundHeader() {
        return header != null
                && lag != null
                && lag.first() >= -MOST_SOUND_LAG
                && lag.last() <= MOST_SOUND_LAG
                && 2 * header.seconds() >= log.seconds();
    }

    /** The same, sharing its large parts with the topic's summary in another recording where they are equal. */
    TopicSummary sharing(TopicSummary other) {
        return new TopicSummary(
                topic,
                schema.equals(other.schema) ? other.schema : schema,
                messages,
                decoded,
                longest,
                log,
                header,
                lag,
                rateHz,
                dropouts,
                camera,
                fields.equals(other.fields) ? other.fields : fields,
                names.equals(other.names) ? other.names : names);
    }
}
