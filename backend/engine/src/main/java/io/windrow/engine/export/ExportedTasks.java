package io.windrow.engine.export;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.formats.lerobot.numbering.Annotations;
import io.windrow.engine.formats.lerobot.numbering.TableTasks;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.RowIndex;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import io.windrow.engine.version.Samples;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The list of tasks of a LeRobot export, and the new numbers of {@code task_index} and of the annotations. */
final class ExportedTasks {
    private static final int ROWS_AT_ONCE = 4096;

    private final RowIndex index;
    private final ColumnCache cache;
    private final Progress progress;
    private final String defaultTask;
    private final @Nullable ColumnRead taskColumn;
    private final @Nullable TableTasks table;
    private final List<Column> annotations;
    private final Map<String, Long> numbers = new LinkedHashMap<>();
    private boolean hasWarned;

    /** @param known the texts in the order of their numbers, if another export has already numbered them */
    ExportedTasks(
            ExportRequest request,
            Samples samples,
            List<RobotFeature> features,
            @Nullable List<String> known,
            ColumnCache cache,
            Progress progress) {
        this.index = samples.rowIndex();
        this.cache = cache;
        this.progress = progress;
        this.defaultTask = request.givenMetadata().getOrDefault(LeRobotExport.TASK, "");
        boolean hasTasks = index.tableColumns().stream()
                .anyMatch(column -> column.name().equals(LeRobotExport.TASK) && Types.isText(column.type()));
        if (!hasTasks && !request.givenMetadata().containsKey(LeRobotExport.TASK)) {
            progress.warn(
                    "NO_TASK",
                    "The table has no text column 'task', so every episode gets an empty one. Set metadata.task to give another.");
        }
        this.taskColumn = hasTasks
                ? ((OutputColumn.Stored)
                                index.anyColumn(LeRobotExport.TASK).plan(0, 0).get(0))
                        .read()
                : null;
        TableTasks tasks = taskColumn == null ? null : TableTasks.of(taskColumn.table(), samples.robot(), progress);
        this.table = tasks;
        this.annotations = features.stream()
                .map(feature -> feature.read().column())
                .filter(column -> tasks != null && tasks.columns().contains(column.name()))
                .toList();
        if (known != null) {
            known.forEach(this::numberOf);
        } else if (tasks != null && !annotations.isEmpty()) {
            numberInTheTablesOrder(tasks);
        }
    }

    /**
     * Numbers the tasks in the table's order. LeRobot's merge renumbers only {@code task_index}, so annotations are
     * safest if the export of a whole table keeps its numbers. If the annotation columns were only guessed to hold task
     * numbers, unused tasks are kept too, so that no value changes.
     */
    private void numberInTheTablesOrder(TableTasks tasks) {
        Set<String> used = tasks.inferred() ? null : usedTexts();
        Stream.concat(tasks.texts().keySet().stream(), tasks.withoutText().stream())
                .sorted()
                .filter(number -> used == null || used.contains(tasks.texts().get(number)))
                .forEach(number -> numberOf(textOf(number)));
    }

    private Set<String> usedTexts() {
        Set<String> used = new HashSet<>();
        long total = index.anyColumn(LeRobotExport.TASK).rows();
        for (long first = 0; first < total; first += ROWS_AT_ONCE) {
            progress.checkCancelled();
            int count = (int) Math.min(ROWS_AT_ONCE, total - first);
            Rows rows = new Rows(first, count);
            IntStream.range(0, count).forEach(row -> used.add(rows.task(row)));
            for (Column column : annotations) {
                Slots values = Slots.of(index.anyColumn(column.name()), first, count, cache);
                IntStream.range(0, count)
                        .forEach(row -> Annotations.numbers(values.object(row), column.type())
                                .forEach(number -> used.add(rows.annotation(row, number))));
            }
        }
        return used;
    }

    boolean renumbers(RobotFeature feature) {
        return annotations.contains(feature.read().column());
    }

    long numberOf(String text) {
        return numbers.computeIfAbsent(text, unused -> (long) numbers.size());
    }

    /** Each task's number, in order from 0. */
    Map<String, Long> numbers() {
        return numbers;
    }

    private String textOf(long number) {
        String text = Objects.requireNonNull(table).texts().get(number);
        if (text == null && !hasWarned) {
            hasWarned = true;
            progress.warn(
                    "TASK_UNKNOWN",
                    "Annotations use task numbers whose text the table lacks. They are listed under names like 'task %d'. Import the recording again to get the texts."
                            .formatted(number));
        }
        return text == null ? "task " + number : text;
    }

    /** The tasks of some of the version's rows. */
    final class Rows {
        private final @Nullable Slots edited;
        private final @Nullable Slots stored;

        Rows(long first, int count) {
            this.edited =
                    taskColumn == null ? null : Slots.of(index.anyColumn(LeRobotExport.TASK), first, count, cache);
            this.stored = taskColumn == null || annotations.isEmpty()
                    ? null
                    : new Slots(
                            (OutputColumn.Stored) OutputColumn.plain(
                                    taskColumn,
                                    LongStream.range(first, first + count)
                                            .map(index::rowId)
                                            .toArray()),
                            cache);
        }

        String task(int row) {
            return Objects.toString(edited == null ? null : edited.object(row), defaultTask);
        }

        @Nullable
        Object renumber(int row, @Nullable Object value, Column annotation) {
            return Annotations.renumber(value, annotation, number -> numberOf(annotation(row, number)));
        }

        /**
         * The text of an annotation. One that repeats its row's stored task changes with it when the task is
         * relabelled.
         */
        private String annotation(int row, long number) {
            String text = textOf(number);
            return text.equals(Objects.toString(Objects.requireNonNull(stored).object(row), null)) ? task(row) : text;
        }
    }
}
