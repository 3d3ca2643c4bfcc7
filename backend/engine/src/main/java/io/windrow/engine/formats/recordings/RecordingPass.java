package io.windrow.engine.formats.recordings;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.recordings.containers.Container;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.streams.catalog.RecordingSummary;
import io.windrow.engine.streams.catalog.TopicSummary;
import io.windrow.engine.streams.messages.MessageSchema;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One pass over a recording's messages, which hands each to its topic. */
final class RecordingPass implements RecordingFiles.Listener, Closeable {
    /** A time after this, in the year 2116, is no time. With this bound the difference of any two fits a long. */
    static final long LATEST_TIME = Long.MAX_VALUE / 2;

    private static final int MOST_TOPICS = 10_000;
    private static final int ZSTD_MAGIC = 0x28B52FFD;
    private static final int LONGEST_PACKED_MESSAGE = 64 << 20;

    private final TopicRows.Shared shared;
    private final TableSoFar table;
    private final Predicate<String> isExcluded;
    private final LongConsumer reached;
    private final Map<String, Optional<TopicRows>> topics = new HashMap<>();
    private final MessagesDigest digest = new MessagesDigest();
    private @Nullable SourceFile part;
    private long bytesBefore;
    private long position;

    RecordingPass(TopicRows.Shared shared, TableSoFar table, Predicate<String> isExcluded, LongConsumer reached) {
        this.shared = shared;
        this.table = table;
        this.isExcluded = isExcluded;
        this.reached = reached;
    }

    @Override
    public void startPart(SourceFile next, Container container) {
        bytesBefore += part == null ? 0 : part.bytes();
        part = next;
        position = 0;
        if (RecordingFiles.labelOf(next).orElse(container) != container) {
            shared.remarks()
                    .add(
                            "FILES_MISLABELLED",
                            "Some files are read as what they hold, which is not what their names say.",
                            "'%s', which is %s".formatted(next.path(), container.format()));
        }
    }

    @Override
    public void accept(Channel channel, long logTime, byte[] message) throws IOException {
        digest.add(channel.topic(), logTime, message);
        TopicRows topic = topics.computeIfAbsent(
                        channel.topic(),
                        name -> isExcluded.test(name) ? Optional.empty() : Optional.of(new TopicRows(channel, shared)))
                .orElse(null);
        if (topics.size() > MOST_TOPICS) {
            throw new Damage("it has more than %d topics".formatted(MOST_TOPICS));
        }
        try {
            if (topic != null && (logTime < 0 || logTime > LATEST_TIME)) {
                throw new Damage(
                        "a message was logged at %s ns, which is no time".formatted(Long.toUnsignedString(logTime)));
            } else if (topic != null) {
                topic.add(
                        channel,
                        logTime,
                        channel.schema().encoding().equals(MessageSchema.CDR) ? unpacked(message) : message);
            }
        } catch (Damage e) {
            throw e.in("topic '%s'".formatted(channel.topic()));
        }
    }

    /** ROS 2 can compress each message. Only the bag's metadata says so, and a file is often shared without it, but no CDR starts as zstd does. */
    private static byte[] unpacked(byte[] message) {
        if (message.length < Integer.BYTES || ByteBuffer.wrap(message).getInt() != ZSTD_MAGIC) {
            return message;
        }
        try (InputStream in = new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(message))) {
            byte[] plain = in.readNBytes(LONGEST_PACKED_MESSAGE);
            if (in.read() >= 0) {
                throw new Damage("a message unpacks to more than %d MiB".formatted(LONGEST_PACKED_MESSAGE >> 20));
            }
            return plain;
        } catch (IOException e) {
            throw Damage.of("a message does not unpack as zstd", e);
        }
    }

    @Override
    public void reached(long bytes) {
        position = bytes;
        reached.accept(bytesBefore + bytes);
    }

    @Override
    public void cutOff() {
        SourceFile file = Objects.requireNonNull(part);
        shared.remarks()
                .add(
                        "RECORDINGS_CUT_OFF",
                        "Some files have no end, as when a recorder is killed or a copy is unfinished. Their whole messages are imported.",
                        "'%s', which is whole for at least %d of its %d bytes"
                                .formatted(file.path(), Math.min(position, file.bytes()), file.bytes()));
    }

    RecordingSummary finish() throws IOException {
        List<TopicSummary> summaries = new ArrayList<>();
        for (Optional<TopicRows> topic : new TreeMap<>(topics).values()) {
            if (topic.isPresent()) {
                summaries.add(topic.get().finish());
            }
        }
        summaries.forEach(table::requireAlike);
        return digest.summary(shared.name(), summaries);
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(topics.values().stream().flatMap(Optional::stream).toArray(Closeable[]::new));
    }
}
