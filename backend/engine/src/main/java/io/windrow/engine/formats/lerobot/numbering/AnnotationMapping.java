package io.windrow.engine.formats.lerobot.numbering;

import io.windrow.engine.formats.episodes.ValuesDigest;
import io.windrow.engine.formats.lerobot.folder.Findings;
import io.windrow.engine.formats.lerobot.folder.Tasks;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.Widening;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongFunction;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Translates the task numbers in an appended recording's annotations into the table's task numbers. */
public final class AnnotationMapping {
    private final Tasks sourceTasks;
    private final SourceAnnotations source;
    private final TableTasks table;
    private final NavigableMap<Long, String> tableTexts;
    private final NavigableMap<Long, String> learnt = new TreeMap<>();
    private final Set<String> mapped;

    public AnnotationMapping(Tasks sourceTasks, SourceAnnotations source, TableTasks table) {
        this.sourceTasks = sourceTasks;
        this.source = source;
        this.table = table;
        this.mapped = new HashSet<>(source.columns());
        mapped.retainAll(table.columns());
        this.tableTexts = new TreeMap<>(table.texts());
        // If the source numbers all of the table's tasks alike, its list is a later state of the table's own list.
        // It then has the texts that the table lacks.
        if (table.texts().entrySet().stream()
                .allMatch(task -> task.getValue().equals(sourceTasks.text(task.getKey())))) {
            for (long number : table.withoutText()) {
                learnt.computeIfAbsent(number, sourceTasks::text);
            }
            tableTexts.putAll(learnt);
        }
    }

    /** Adds a value of the source to its episode's identity. */
    public void digestOffered(ValuesDigest digest, Column column, @Nullable Object value) {
        digest(digest, column, value, sourceTasks::text);
    }

    /** Adds a value of the table to its episode's identity. */
    public void digestStored(ValuesDigest digest, Column column, @Nullable Object value) {
        digest(digest, column, value, tableTexts::get);
    }

    /**
     * Annotations are compared by their text. If the table's may never have been renumbered, they are left out of the
     * comparison.
     */
    private void digest(
            ValuesDigest digest, Column column, @Nullable Object value, LongFunction<@Nullable String> textOf) {
        if (value == null || !mapped.contains(column.name())) {
            digest.add(column.name(), value, column.type());
        } else if (!table.inferred()) {
            Annotations.numbers(value, column.type())
                    .forEach(number -> digest.add(column.name(), textOf.apply(number), DataTypes.STRING()));
        }
    }

    /** Keeps the numbers that the table's annotations use from being given to other texts. */
    public void reserveIn(Numbering numbering) {
        tableTexts.forEach((number, text) -> numbering.follow(new Tasks.Task(number, text)));
        table.withoutText().forEach(number -> numbering.follow(new Tasks.Task(number, null)));
    }

    @Nullable
    public Object renumber(Column column, @Nullable Object value, Numbering numbering) {
        return mapped.contains(column.name())
                ? Annotations.renumber(
                        value,
                        column,
                        number -> Objects.requireNonNull(
                                numbering.task(new Tasks.Task(number, sourceTasks.text(number)))))
                : value;
    }

    /**
     * The new {@code annotations} field of the table's robot option. Call it after the source's rows have been
     * numbered.
     */
    public ObjectNode record(JsonNode before, List<Column> written, Numbering numbering, Findings findings) {
        Set<String> columns = new TreeSet<>(table.columns());
        for (Column column : written) {
            boolean hasValues = !column.leafType().equals(Widening.ALWAYS_NULL);
            if (hasValues && !mapped.contains(column.name()) && columns.remove(column.name())) {
                findings.warn(
                        "ANNOTATION_NOT_MAPPED",
                        "Feature '%s' has values that are not in the list of tasks. They are kept as they are, and the table no longer takes the column for task numbers."
                                .formatted(column.name()));
            }
        }
        NavigableMap<Long, String> otherTasks = new TreeMap<>(learnt);
        before.path("tasks").forEachEntry((number, text) -> otherTasks.put(Long.valueOf(number), text.asString()));
        for (String text : source.otherTasks().values()) {
            numbering.numberOf(text).ifPresent(number -> otherTasks.put(number, text));
        }
        return TableTasks.record(columns, otherTasks, table.inferred());
    }
}
