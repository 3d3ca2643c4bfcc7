package io.windrow.engine.formats.recordings;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.TargetTable;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.streams.catalog.MessageRows;
import io.windrow.engine.streams.catalog.RecordingSummary;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.streams.catalog.TopicSummary;
import io.windrow.engine.streams.messages.MessageSchema;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The recordings that the table had before an import, and the topics of those and of the ones imported so far. */
final class TableSoFar {
    private final Source source;
    private final long snapshot;
    private final List<Recordings.Recorded> before;
    private final Map<String, FirstSeen> topics = new HashMap<>();
    private long nextNumber;

    private record FirstSeen(String recording, TopicSummary topic) {}

    TableSoFar(Reading reading) {
        this.source = reading.source();
        List<Column> columns = reading.target().columns();
        if (!columns.isEmpty() && !MessageRows.fit(columns)) {
            throw new WindrowException(
                    ErrorCode.SCHEMA_MISMATCH,
                    "Table '%s' holds rows, and raw recordings need a table of streams. Import into a new table."
                            .formatted(reading.target().name()));
        }
        Optional<TableSnapshot> stored = reading.target()
                .beforeAppend()
                .filter(contents -> !reading.isPreview())
                .map(TargetTable.Contents::snapshot);
        this.snapshot = stored.map(table -> table.source().snapshot()).orElse(0L);
        this.before = stored.map(table -> Recordings.of(table).all()).orElse(List.of());
        before.forEach(recording -> add(recording.summary()));
        this.nextNumber =
                before.stream().mapToLong(Recordings.Recorded::number).max().orElse(-1) + 1;
    }

    /** The snapshot that held the earlier recordings, or 0. */
    long snapshot() {
        return snapshot;
    }

    long nextNumber() {
        return nextNumber;
    }

    void goTo(long number) {
        nextNumber = number;
    }

    void add(RecordingSummary recording) {
        nextNumber++;
        recording
                .topics()
                .forEach(topic -> topics.merge(
                        topic.topic(),
                        new FirstSeen(recording.name(), topic),
                        (first, next) -> first.topic().decoded() > 0 ? first : next));
    }

    /** A stored recording with the same first message. Only such a one can be the same, so a new file is read once. */
    Optional<Recordings.Recorded> startingAs(RecordingFiles recording) throws IOException {
        OptionalLong opening = before.isEmpty() ? OptionalLong.empty() : MessagesDigest.opening(recording, source);
        return before.stream()
                .filter(stored ->
                        opening.equals(OptionalLong.of(stored.summary().opening())))
                .findFirst();
    }

    Optional<Recordings.Recorded> holding(RecordingSummary recording) {
        return before.stream()
                .filter(stored -> stored.summary().digest() == recording.digest())
                .findFirst();
    }

    /** Refuses a topic that is something else in an earlier recording. */
    void requireAlike(TopicSummary topic) {
        FirstSeen first = topics.get(topic.topic());
        if (first == null) {
            return;
        }
        boolean areDecoded = topic.decoded() > 0 && first.topic().decoded() > 0;
        String now = describe(topic, areDecoded);
        String was = describe(first.topic(), areDecoded);
        if (!now.equals(was)) {
            throw new Damage(
                    "topic '%s' has %s, and in '%s' it has %s".formatted(topic.topic(), now, first.recording(), was));
        }
    }

    private static String describe(TopicSummary topic, boolean withPictures) {
        TopicSummary.Footage camera = withPictures ? topic.camera() : null;
        return "the type '%s'".formatted(MessageSchema.plain(topic.schema().type()))
                + (camera == null
                        ? ""
                        : " with "
                                + camera.storage()
                                        .name()
                                        .toLowerCase(Locale.ROOT)
                                        .replace('_', ' '));
    }
}
