package io.windrow.engine.streams.align;

import io.windrow.engine.job.Progress;
import io.windrow.engine.streams.catalog.MessageRows;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.streams.catalog.TopicSummary;
import io.windrow.engine.streams.messages.JsonMessages;
import io.windrow.engine.streams.messages.MessageSchema;
import io.windrow.engine.streams.messages.Struct;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** Goes through the decoded messages of some topics in some recordings, in one scan and in the table's order. */
final class MessageCursor implements AutoCloseable {
    private static final List<Column> ALWAYS_READ = List.of(
            MessageRows.TOPIC, MessageRows.DECODED, MessageRows.LOG_TIME, MessageRows.HEADER_TIME, MessageRows.MESSAGE);

    private final TableSnapshot table;
    private final Iterator<Recordings.Recorded> later;
    private final Map<BinaryString, String> topics = new HashMap<>();
    private final List<Column> columns = new ArrayList<>(ALWAYS_READ);
    private final Map<MessageSchema, MessageSchema.Decoder> bySchema = new HashMap<>();
    private final Map<String, MessageSchema.Decoder> byTopic = new HashMap<>();
    private final RowCursor rows;
    private Recordings.Recorded recording;
    private String topic = "";
    private @Nullable Struct decoded;

    /** There must be at least one recording. */
    MessageCursor(
            TableSnapshot table, List<Recordings.Recorded> recordings, Collection<String> wanted, Progress progress) {
        this.table = table;
        this.later = recordings.iterator();
        this.recording = later.next();
        wanted.forEach(name -> topics.put(Texts.stored(name), name));
        recordings.stream()
                .flatMap(each -> each.summary().topics().stream())
                .filter(each -> wanted.contains(each.topic()))
                .flatMap(MessageCursor::furtherColumns)
                .distinct()
                .forEach(columns::add);
        Scan scan = Scan.of(columns.stream().map(Column::name).toList())
                .rowIds(
                        recording.firstRowId(),
                        recordings.get(recordings.size() - 1).lastRowId());
        this.rows = table.scan(scan).reportingTo(progress);
    }

    private static Stream<Column> furtherColumns(TopicSummary topic) {
        return Stream.concat(
                Stream.ofNullable(topic.camera()).map(camera -> camera.storage().column()),
                topic.longest() > MessageRows.LONGEST_SHORT_MESSAGE
                        ? Stream.of(MessageRows.LONG_MESSAGE)
                        : Stream.empty());
    }

    /** A picture's row has its message's other members as JSON. */
    static MessageSchema.Decoder decoderOf(TopicSummary topic) {
        return topic.camera() != null ? JsonMessages::decode : topic.schema().decoder();
    }

    boolean next() {
        while (rows.next()) {
            while (rows.rowId() > recording.lastRowId()) {
                recording = later.next();
                byTopic.clear();
            }
            InternalRow row = rows.row();
            String found =
                    row.isNullAt(0) || rows.rowId() < recording.firstRowId() ? null : topics.get(row.getString(0));
            if (found != null && row.getBoolean(1)) {
                topic = found;
                decoded = null;
                return true;
            }
        }
        return false;
    }

    Recordings.Recorded recording() {
        return recording;
    }

    String topic() {
        return topic;
    }

    /** Null if the message has no stamp. */
    @Nullable
    Long time(StreamSource.TimeSource source) {
        int position = source == StreamSource.TimeSource.LOG ? 2 : 3;
        return rows.row().isNullAt(position) ? null : rows.row().getLong(position);
    }

    byte[] bytes() {
        return rows.row().getBinary(rows.row().isNullAt(4) ? columns.indexOf(MessageRows.LONG_MESSAGE) : 4);
    }

    Struct message() {
        if (decoded == null) {
            decoded = byTopic.computeIfAbsent(topic, name -> {
                        TopicSummary own = recording.summary().decoded(name).orElseThrow();
                        return bySchema.computeIfAbsent(own.schema(), unused -> decoderOf(own));
                    })
                    .decode(bytes());
        }
        return decoded;
    }

    /** Where the message's picture is stored, as {@code Blobs} writes it. */
    byte[] pictureReference(TopicSummary.Storage storage) {
        return table.blobs().reference(rows.row().getBlob(columns.indexOf(storage.column())));
    }

    @Override
    public void close() {
        rows.close();
    }
}
