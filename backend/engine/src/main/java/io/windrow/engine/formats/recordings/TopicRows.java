package io.windrow.engine.formats.recordings;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.recordings.containers.MessageSink;
import io.windrow.engine.job.Remarks;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.streams.catalog.MessageRows;
import io.windrow.engine.streams.catalog.TopicSummary;
import io.windrow.engine.streams.messages.JsonMessages;
import io.windrow.engine.streams.messages.MessageSchema;
import io.windrow.engine.streams.messages.RosDefinitions;
import io.windrow.engine.streams.messages.Struct;
import io.windrow.engine.streams.messages.Undecodable;
import io.windrow.engine.value.Texts;
import io.windrow.engine.value.Wording;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.jspecify.annotations.Nullable;

/** Turns the messages of one topic in one recording into rows, and sums them up. */
final class TopicRows implements Closeable {
    private final Shared shared;
    private final String topic;
    private final BinaryString storedTopic;
    private final Timing timing = new Timing();
    private final FieldSurvey fields = new FieldSurvey();
    private final MessageSchema schema;
    private final MessageSchema.Decoder decoder;
    private final @Nullable TopicPictures pictures;
    private long decoded;
    private int longest;
    private @Nullable String firstProblem;

    /**
     * What the topics of one recording share.
     *
     * @param definitions the user's {@code .msg} files
     */
    record Shared(
            long number,
            String name,
            Map<String, String> definitions,
            FrameReader media,
            RowQueue rows,
            Remarks remarks) {}

    TopicRows(MessageSink.Channel first, Shared shared) {
        this.shared = shared;
        this.topic = first.topic();
        this.storedTopic = Texts.stored(topic);
        MessageSchema found = first.schema();
        MessageSchema.Decoder made;
        try {
            if (found.encoding().equals(MessageSchema.CDR) || found.encoding().equals(MessageSchema.ROS1)) {
                found = RosDefinitions.completed(found, shared.definitions());
            }
            made = found.decoder();
        } catch (Undecodable e) {
            made = message -> {
                throw e;
            };
        }
        this.schema = found;
        this.decoder = made;
        this.pictures = TopicPictures.mayBeIn(schema.type()) ? new TopicPictures(shared) : null;
    }

    void add(MessageSink.Channel channel, long logTime, byte[] message) throws IOException {
        timing.addLogged(logTime);
        try {
            addDecoded(channel, logTime, message);
            decoded++;
        } catch (Undecodable e) {
            firstProblem = Objects.requireNonNullElse(firstProblem, String.valueOf(e.getMessage()));
            shared.rows()
                    .add(MessageRows.of(shared.number(), storedTopic, logTime, null, false, message), message.length);
        }
    }

    private void addDecoded(MessageSink.Channel channel, long logTime, byte[] message) throws IOException {
        if (!channel.schema().type().equals(schema.type())) {
            throw new Undecodable("a second publisher sends the type '%s' on it"
                    .formatted(Wording.brief(channel.schema().type())));
        }
        Struct struct = decoder.decode(message);
        Long stamp = struct.stamp();
        if (stamp != null && (stamp < -RecordingPass.LATEST_TIME || stamp > RecordingPass.LATEST_TIME)) {
            stamp = null;
        }
        boolean isPicture = pictures != null && TopicPictures.isIn(struct);
        if (pictures != null && decoded > 0 && isPicture != (pictures.camera() != null)) {
            throw new Undecodable("only some of them have a picture");
        }
        byte[] stored = isPicture ? JsonMessages.describe(struct) : message;
        GenericRow row = MessageRows.of(shared.number(), storedTopic, logTime, stamp, true, stored);
        if (isPicture) {
            Objects.requireNonNull(pictures).add(struct, row);
        } else {
            shared.rows().add(row, message.length);
        }
        fields.add(struct, isPicture);
        timing.addStamp(logTime, stamp);
        longest = Math.max(longest, stored.length);
    }

    TopicSummary finish() throws IOException {
        TopicSummary.Footage camera = pictures == null ? null : pictures.camera();
        try {
            if (pictures != null) {
                pictures.finish();
            }
        } catch (Damage e) {
            throw e.in("topic '%s'".formatted(topic));
        }
        if (camera != null && camera.sizesDiffer()) {
            shared.remarks()
                    .add(
                            "FRAME_SIZES_DIFFER",
                            "The pictures of topic '%s' change their size, so a dataset must resize them."
                                    .formatted(topic),
                            "'%s', which starts with %s".formatted(shared.name(), camera.size()));
        }
        if (firstProblem != null) {
            shared.remarks()
                    .add(
                            "MESSAGES_KEPT_AS_BYTES",
                            "Topic '%s' has messages that are kept as bytes and cannot be aligned, since %s."
                                    .formatted(topic, firstProblem),
                            "'%s', with %d of %d"
                                    .formatted(shared.name(), timing.messages() - decoded, timing.messages()));
        }
        Timing.Rhythm rhythm = timing.rhythm();
        return new TopicSummary(
                topic,
                schema,
                timing.messages(),
                decoded,
                longest,
                timing.log(),
                timing.header(),
                timing.lag(),
                rhythm.rateHz(),
                rhythm.dropouts(),
                camera,
                fields.fields(),
                fields.names());
    }

    @Override
    public void close() throws IOException {
        if (pictures != null) {
            pictures.close();
        }
    }
}
