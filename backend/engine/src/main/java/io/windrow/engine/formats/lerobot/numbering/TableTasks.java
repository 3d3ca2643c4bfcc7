package io.windrow.engine.formats.lerobot.numbering;

import io.windrow.engine.job.Progress;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.paimon.data.InternalRow;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The tasks of a table that has annotations. Each row has the text of its own {@code task_index}. The table's robot
 * option lists the annotations that hold task numbers, and has the texts of tasks that only annotations use.
 *
 * @param columns the annotations that hold task numbers
 * @param texts by number; empty if there are no such columns
 * @param withoutText the numbers in those columns whose text the table lacks
 * @param inferred whether some rows were written with no such record, so that their annotations may not be mapped
 */
public record TableTasks(
        Set<String> columns, NavigableMap<Long, String> texts, NavigableSet<Long> withoutText, boolean inferred) {
    public static final String FIELD = "annotations";

    /** Scans the table if it has integer annotations. */
    public static TableTasks of(TableSnapshot table, JsonNode robot, Progress progress) {
        JsonNode record = robot.path(FIELD);
        Set<String> recorded =
                record.path("columns").valueStream().map(JsonNode::asString).collect(Collectors.toSet());
        List<Column> candidates = table.columns().stream()
                .filter(Annotations::mayHoldTasks)
                .filter(column -> record.isMissingNode() || recorded.contains(column.name()))
                .toList();
        NavigableMap<Long, String> texts = new TreeMap<>();
        Map<String, NavigableSet<Long>> used = new TreeMap<>();
        if (!candidates.isEmpty() && table.columnNames().containsAll(List.of(Keys.TASK_INDEX, Keys.TASK))) {
            record.path("tasks").forEachEntry((number, text) -> texts.put(Long.valueOf(number), text.asString()));
            scan(table, candidates, texts, used, progress);
        }
        if (record.isMissingNode()) {
            keepLikelyTaskNumbers(used, texts);
        }
        NavigableSet<Long> withoutText = new TreeSet<>();
        used.values().forEach(withoutText::addAll);
        withoutText.removeAll(texts.keySet());
        return new TableTasks(
                used.keySet(), texts, withoutText, record.path("inferred").asBoolean(record.isMissingNode()));
    }

    /** Builds the field of the robot option that {@link #of} reads. */
    public static ObjectNode record(Set<String> columns, NavigableMap<Long, String> otherTasks, boolean inferred) {
        ObjectNode record = JsonNodeFactory.instance.objectNode();
        new TreeSet<>(columns).forEach(record.putArray("columns")::add);
        ObjectNode tasks = record.putObject("tasks");
        otherTasks.forEach((number, text) -> tasks.put(number.toString(), text));
        return record.put("inferred", inferred);
    }

    private static void scan(
            TableSnapshot table,
            List<Column> candidates,
            Map<Long, String> texts,
            Map<String, NavigableSet<Long>> used,
            Progress progress) {
        List<Column> read = new ArrayList<>(List.of(table.column(Keys.TASK_INDEX), table.column(Keys.TASK)));
        read.addAll(candidates);
        List<InternalRow.FieldGetter> getters = IntStream.range(0, read.size())
                .mapToObj(i -> InternalRow.createFieldGetter(read.get(i).type(), i))
                .toList();
        try (RowCursor rows =
                table.scan(Scan.of(read.stream().map(Column::name).toList())).reportingTo(progress)) {
            while (rows.next()) {
                Long number = Keys.wholeNumber(getters.get(0).getFieldOrNull(rows.row()));
                Object text = getters.get(1).getFieldOrNull(rows.row());
                if (number != null && text != null) {
                    texts.computeIfAbsent(number, unused -> text.toString());
                }
                for (int i = 2; i < read.size(); i++) {
                    used.computeIfAbsent(read.get(i).name(), name -> new TreeSet<>())
                            .addAll(Annotations.numbers(
                                    getters.get(i).getFieldOrNull(rows.row()),
                                    read.get(i).type()));
                }
            }
        }
    }

    /** A list of tasks counts from 0 without gaps, so a column with a number far past the rows' own is something else. */
    private static void keepLikelyTaskNumbers(Map<String, NavigableSet<Long>> used, NavigableMap<Long, String> texts) {
        Set<Long> all = used.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
        long end = LongStream.iterate(texts.isEmpty() ? 0 : texts.lastKey() + 1, number -> number + 1)
                .filter(number -> !all.contains(number))
                .findFirst()
                .orElseThrow();
        used.values().removeIf(numbers -> !numbers.isEmpty() && (numbers.first() < 0 || numbers.last() >= end));
    }
}
