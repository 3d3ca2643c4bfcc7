package io.windrow.engine.streams.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The recordings of one snapshot of a table of streams, in the table's order. */
public final class Recordings {
    private static final Cache<String, Recordings> READ =
            Caffeine.newBuilder().maximumSize(32).softValues().build();

    private final List<Recorded> all = new ArrayList<>();
    private final Map<String, List<TopicSummary>> byTopic = new TreeMap<>();

    /** A recording, and the rows that hold its messages. */
    public record Recorded(long number, long firstRowId, long lastRowId, RecordingSummary summary) {
        /** For messages, such as {@code recording 3 ('take_3.mcap')}. */
        public String label() {
            return "recording %d ('%s')".formatted(number, summary.name());
        }
    }

    private Recordings(TableSnapshot table) {
        long first = 0;
        try (RowCursor rows = table.scan(Scan.of(List.of(MessageRows.SUMMARY.name(), MessageRows.RECORDING.name())))) {
            while (rows.next()) {
                if (!rows.row().isNullAt(0)) {
                    RecordingSummary summary =
                            RecordingSummary.fromJson(rows.row().getString(0).toString());
                    summary.topics().replaceAll(this::listed);
                    all.add(new Recorded(rows.row().getLong(1), first, rows.rowId(), summary));
                    first = rows.rowId() + 1;
                }
            }
        }
    }

    /** Reads the summaries, unless they are still in memory. The table must be one of streams. */
    public static Recordings of(TableSnapshot table) {
        return READ.get(table.identity(), unused -> new Recordings(table));
    }

    /** Says why a table has no streams. Empty if it has. */
    public static Optional<String> problemWith(TableSnapshot table) {
        return MessageRows.fit(table.columns()) && table.hasRowIds()
                ? Optional.empty()
                : Optional.of(
                        "Table '%s' holds no streams. Choose a table that was imported from MCAP files or ROS bags."
                                .formatted(table.source().table()));
    }

    private TopicSummary listed(TopicSummary topic) {
        List<TopicSummary> others = byTopic.computeIfAbsent(topic.topic(), unused -> new ArrayList<>());
        others.add(others.isEmpty() ? topic : topic.sharing(others.get(others.size() - 1)));
        return others.get(others.size() - 1);
    }

    public List<Recorded> all() {
        return all;
    }

    /** In alphabetical order. */
    public Set<String> topics() {
        return byTopic.keySet();
    }

    /** A topic's summary in each recording that has it. */
    public List<TopicSummary> summaries(String topic) {
        return byTopic.getOrDefault(topic, List.of());
    }

    /** The topic in the first recording where it was decoded, or else in the first that has it. */
    public TopicSummary typical(String topic) {
        return summaries(topic).stream()
                .filter(each -> each.decoded() > 0)
                .findFirst()
                .orElse(summaries(topic).get(0));
    }

    /** The topic's fields in all recordings together. */
    public List<MessageField> fields(String topic) {
        Map<String, MessageField> fields = new LinkedHashMap<>();
        summaries(topic)
                .forEach(each -> each.fields().forEach(field -> fields.merge(field.path(), field, MessageField::with)));
        return List.copyOf(fields.values());
    }

    /** The names in the topic's messages, in all recordings together. */
    public List<String> names(String topic) {
        return summaries(topic).stream()
                .flatMap(each -> each.names().stream())
                .distinct()
                .toList();
    }

    /** What the topic's pictures are in all recordings together. Null if it has none. */
    public TopicSummary.@Nullable Footage camera(String topic) {
        return summaries(topic).stream()
                .map(TopicSummary::camera)
                .filter(Objects::nonNull)
                .reduce((first, next) -> new TopicSummary.Footage(
                        first.size(),
                        first.sizesDiffer()
                                || next.sizesDiffer()
                                || !first.size().equals(next.size()),
                        first.storage()))
                .orElse(null);
    }

    /** The median of the topic's rates, or null if no recording has two of its messages. */
    public @Nullable Double rateHz(String topic) {
        List<Double> rates = summaries(topic).stream()
                .map(TopicSummary::rateHz)
                .filter(Objects::nonNull)
                .sorted()
                .toList();
        return rates.isEmpty() ? null : rates.get(rates.size() / 2);
    }

    public boolean hasSoundHeaders(String topic) {
        return summaries(topic).stream().filter(each -> each.decoded() > 0).allMatch(TopicSummary::hasSoundHeader);
    }
}
