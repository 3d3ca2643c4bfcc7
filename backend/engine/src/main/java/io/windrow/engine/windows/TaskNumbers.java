package io.windrow.engine.windows;

import io.windrow.engine.batch.Fill;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.lerobot.numbering.TableTasks;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Texts;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Makes {@code task_index} follow a relabel of {@code task}. A text keeps the number that it has anywhere in the table, and
 * new texts get the next free numbers in their sorted order. So every split and filter of one snapshot numbers them alike.
 */
final class TaskNumbers {
    private static final String TASK = "task";
    private static final String TASK_INDEX = "task_index";
    private static final long UNNUMBERED = Long.MAX_VALUE;

    private final CheckedSpec spec;
    private final TableSnapshot table;
    private final List<Fill> texts;

    TaskNumbers(CheckedSpec spec) {
        this.spec = spec;
        this.table = spec.query().table();
        this.texts = spec.curation().labels(TASK).stream()
                .sorted(Comparator.comparing(text -> text.json().toString()))
                .toList();
    }

    boolean areNeeded() {
        return !texts.isEmpty()
                && table.columnNames().contains(TASK)
                && Types.isText(table.column(TASK).type())
                && table.columnNames().contains(TASK_INDEX)
                && Types.isInteger(table.column(TASK_INDEX).type())
                && !spec.keys().contains(table.column(TASK_INDEX));
    }

    /**
     * The spec's edits, with one of {@code task_index} for each of {@code task}. They come first, so the spec's own win.
     *
     * @param found what {@link #find} gave at the pin
     */
    GroupEdits edits(List<Long> found) {
        Map<JsonNode, Fill> numbers = new HashMap<>();
        for (int i = 0; i < texts.size(); i++) {
            numbers.put(texts.get(i).json(), number(JsonNodeFactory.instance.numberNode(found.get(i)), texts.get(i)));
        }
        GroupEdits own = spec.curation();
        SortedMap<byte[], List<GroupEdits.Relabel>> relabels = new TreeMap<>(own.relabels());
        relabels.replaceAll((group, edits) -> Stream.concat(
                        edits.stream()
                                .filter(edit -> edit.column().equals(TASK))
                                .map(edit -> new GroupEdits.Relabel(
                                        edit.rows(),
                                        TASK_INDEX,
                                        Objects.requireNonNull(
                                                numbers.get(edit.value().json())))),
                        edits.stream())
                .toList());
        return new GroupEdits(own.exclusions(), own.trims(), relabels, own.columns(), own.skips());
    }

    private Fill number(JsonNode number, Fill text) {
        try {
            return Fill.parse(number, table.column(TASK_INDEX));
        } catch (IllegalArgumentException e) {
            throw WindrowException.field(
                    ErrorCode.INVALID_DATA,
                    "/spec/curation/relabel",
                    "The new task %s would get the %s %s, which must be %s. Use one of the table's tasks."
                            .formatted(Wording.brief(text.json()), TASK_INDEX, number, e.getMessage()));
        }
    }

    /** The number of each new text, in their sorted order. */
    List<Long> find(CacheFolder cache, Progress progress) {
        String key = "task-numbers-"
                + Digest.of(table.identity(), texts.stream().map(Fill::json).toList());
        ByteBuffer stored = cache.get(key, () -> scan(progress));
        List<Long> numbers = new ArrayList<>();
        for (int at = 0; at < stored.limit(); at += Long.BYTES) {
            numbers.add(stored.getLong(at));
        }
        return numbers;
    }

    private ByteBuffer scan(Progress progress) {
        // Annotations can use numbers and texts that no row has as its own task.
        TableTasks annotated = TableTasks.of(table, table.robot(), progress);
        long highest = Stream.concat(annotated.texts().keySet().stream(), annotated.withoutText().stream())
                .reduce(-1L, Math::max);
        Map<@Nullable Object, Long> lowest = new HashMap<>();
        texts.forEach(text -> lowest.put(text.value(), UNNUMBERED));
        annotated
                .texts()
                .forEach((number, text) ->
                        lowest.computeIfPresent(Texts.stored(text), (key, known) -> Math.min(known, number)));
        DataTypeRoot type = table.column(TASK_INDEX).type().getTypeRoot();
        try (RowCursor cursor = table.scan(Scan.of(List.of(TASK, TASK_INDEX))).reportingTo(progress)) {
            while (cursor.next()) {
                DataGetters row = cursor.row();
                if (!row.isNullAt(1)) {
                    long number = Types.integerAt(row, 1, type);
                    highest = Math.max(highest, number);
                    lowest.computeIfPresent(
                            row.isNullAt(0) ? null : row.getString(0), (key, known) -> Math.min(known, number));
                }
            }
        }
        ByteBuffer numbers = ByteBuffer.allocate(texts.size() * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (Fill text : texts) {
            long number = lowest.getOrDefault(text.value(), UNNUMBERED);
            numbers.putLong(number == UNNUMBERED ? ++highest : number);
        }
        return numbers.flip();
    }
}
