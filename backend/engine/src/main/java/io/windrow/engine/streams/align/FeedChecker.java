package io.windrow.engine.streams.align;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.job.Progress;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.streams.catalog.MessageField;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.streams.catalog.TopicSummary;
import io.windrow.engine.streams.messages.Struct;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Wording;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Checks sources against a table of streams. A source's shape is that of its first message, which is read once and cached. */
public final class FeedChecker {
    private static final int MOST_NUMBERS = 65_536;
    /** About 73 years, which covers a clock that started in 1970, and keeps every sum of times within a long. */
    private static final double MOST_SECONDS = 2.3e9;

    private final TableSnapshot table;
    private final Recordings recordings;
    private final CacheFolder cache;

    public FeedChecker(TableSnapshot table, CacheFolder cache) {
        this.table = table;
        this.recordings = Recordings.of(table);
        this.cache = cache;
    }

    /** Null if the source has a fault, which is then noted. */
    public @Nullable Feed check(StreamSource source, SpecNode at) {
        String topic = source.topic();
        if (!recordings.topics().contains(topic)) {
            at.field("topic")
                    .reject("is '%s', which table '%s' lacks. Choose from %s."
                            .formatted(
                                    Wording.brief(topic), table.source().table(), Wording.names(recordings.topics())));
            return null;
        }
        if (recordings.typical(topic).decoded() == 0) {
            at.field("topic")
                    .reject("is '%s', whose messages could not be decoded. The import's warning says why."
                            .formatted(topic));
            return null;
        }
        TopicSummary.Footage camera = source.field() == null ? recordings.camera(topic) : null;
        if (camera == null) {
            checkField(source, at);
        } else if (source.names() != null) {
            at.field("names").reject("is set for the pictures of '%s'. Leave it out.".formatted(topic));
        }
        checkTime(source, at);
        Selection selection = new Selection(
                topic,
                Objects.requireNonNullElse(source.field(), ""),
                SpecRecords.orEmpty(source.names()),
                filter(source, at));
        if (!at.isSound()) {
            return null;
        }
        StreamSource normal = normalForm(source, selection);
        Feed feed = camera != null
                ? new Feed(normal, selection, camera, List.of(), camera)
                : ofValues(normal, selection, at);
        if (feed != null) {
            checkPick(feed, at.field("pick"));
        }
        return at.isSound() ? feed : null;
    }

    private void checkField(StreamSource source, SpecNode at) {
        List<String> paths = recordings.fields(source.topic()).stream()
                .map(MessageField::path)
                .toList();
        String field = Objects.requireNonNullElse(source.field(), "");
        String withoutIndices = field.replaceAll("\\.\\d+(?=\\.|$)", "");
        if (paths.stream()
                .noneMatch(path ->
                        Stream.of(field, withoutIndices).anyMatch(start -> (path + ".").startsWith(start + ".")))) {
            at.field("field")
                    .expected("a field of '%s', or a message above one: %s"
                            .formatted(source.topic(), Wording.names(paths)));
        }
        List<String> known = recordings.names(source.topic());
        at.field("names").forEach(source.names(), (name, item) -> {
            if (!known.isEmpty() && !known.contains(name)) {
                item.expected("a name in the messages of '%s': %s".formatted(source.topic(), Wording.names(known)));
            }
        });
        if (source.names() != null && source.names().isEmpty()) {
            at.field("names").expected("at least one name, or leave it out");
        }
    }

    private void checkTime(StreamSource source, SpecNode at) {
        if (source.time() == StreamSource.TimeSource.HEADER
                && recordings.summaries(source.topic()).stream().allMatch(each -> each.header() == null)) {
            at.field("time")
                    .reject("is header, and the messages of '%s' have no header with a stamp. Use log."
                            .formatted(source.topic()));
        }
        if (source.latencyS() != null && Math.abs(source.latencyS()) > MOST_SECONDS) {
            at.field("latency_s").expected("a number of seconds, such as 0.04");
        }
    }

    private @Nullable MessageFilter filter(StreamSource source, SpecNode at) {
        try {
            return source.where() == null ? null : new MessageFilter(source.where(), recordings.fields(source.topic()));
        } catch (IllegalArgumentException e) {
            at.field("where")
                    .reject("is not valid for the fields of '%s'. %s".formatted(source.topic(), e.getMessage()));
            return null;
        }
    }

    private @Nullable Feed ofValues(StreamSource normal, Selection asked, SpecNode at) {
        Struct first = firstMessage(asked);
        if (first == null) {
            at.reject("finds no message of '%s' with a value in '%s'%s%s. Choose another field, or ask for less."
                    .formatted(
                            asked.topic(),
                            asked.field(),
                            asked.names().isEmpty() ? "" : " for each of the names",
                            asked.where() == null ? "" : " where " + asked.where()));
            return null;
        }
        List<String> own = asked.namesIn(first);
        Selection selection =
                asked.names().isEmpty() && Set.copyOf(own).size() == own.size() ? asked.withNames(own) : asked;
        Object model = Objects.requireNonNull(selection.valueIn(first));
        String prefix =
                asked.field().equals("data") ? StringUtils.substringAfterLast("/" + asked.topic(), '/') : asked.field();
        List<String> labels = (selection.names().isEmpty()
                        ? NumbersIn.labels(model, prefix)
                        : IntStream.range(0, selection.names().size())
                                .boxed()
                                .flatMap(i -> NumbersIn.labels(
                                        Struct.item(model, i), selection.names().get(i))))
                .limit(MOST_NUMBERS + 1)
                .toList();
        if (labels.size() > MOST_NUMBERS || (labels.isEmpty() && !(model instanceof String))) {
            at.field("field")
                    .reject("is '%s', which has %s numbers in '%s'. Choose a text, a boolean, or from 1 to %d numbers."
                            .formatted(
                                    asked.field(), labels.isEmpty() ? "no" : "too many", asked.topic(), MOST_NUMBERS));
            return null;
        }
        return new Feed(normal, selection, model, labels, null);
    }

    /** The cache holds its recording's position and its bytes, or nothing if no message has a value. */
    private @Nullable Struct firstMessage(Selection selection) {
        List<Recordings.Recorded> having = recordings.all().stream()
                .filter(each -> each.summary().decoded(selection.topic()).isPresent())
                .toList();
        ByteBuffer found = cache.get("first-message-" + Digest.of(table.identity(), selection.identity()), () -> {
            try (MessageCursor messages = new MessageCursor(table, having, Set.of(selection.topic()), Progress.NONE)) {
                while (messages.next()) {
                    if (selection.valueIn(messages.message()) != null) {
                        byte[] bytes = messages.bytes();
                        return ByteBuffer.allocate(Integer.BYTES + bytes.length)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putInt(having.indexOf(messages.recording()))
                                .put(bytes)
                                .flip();
                    }
                }
            }
            return ByteBuffer.allocate(0);
        });
        if (found.limit() == 0) {
            return null;
        }
        byte[] bytes = new byte[found.limit() - Integer.BYTES];
        found.get(Integer.BYTES, bytes);
        return MessageCursor.decoderOf(having.get(found.getInt(0))
                        .summary()
                        .decoded(selection.topic())
                        .orElseThrow())
                .decode(bytes);
    }

    private static void checkPick(Feed feed, SpecNode pick) {
        boolean blends = feed.pick() == StreamSource.Pick.LINEAR || feed.pick() == StreamSource.Pick.SLERP;
        if (blends && (feed.labels().isEmpty() || feed.isFlag())) {
            pick.expected("previous, next or nearest, since '%s' gives no numbers to blend".formatted(feed.topic()));
        } else if (feed.pick() == StreamSource.Pick.SLERP && feed.labels().size() != 4) {
            pick.reject("is slerp, which needs the 4 numbers of a quaternion, and '%s' gives %d. Use linear."
                    .formatted(feed.topic(), feed.labels().size()));
        }
    }

    private static StreamSource normalForm(StreamSource source, Selection selection) {
        return new StreamSource(
                source.topic(),
                source.field(),
                source.names(),
                selection.where() == null ? null : selection.where().toString(),
                source.time() == StreamSource.TimeSource.LOG ? null : source.time(),
                source.latencyS() == null || Feed.nanos(source.latencyS()) == 0 ? null : source.latencyS(),
                source.pick() == StreamSource.Pick.PREVIOUS ? null : source.pick(),
                Objects.equals(source.latched(), true) ? source.latched() : null);
    }
}
