package io.windrow.engine.formats.lerobot;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.formats.lerobot.numbering.TableTasks;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteMode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** Appends of recordings whose {@code annotation.*} columns hold task numbers. */
class AnnotationsTest extends ImportFixture {
    /** Episodes of one row, each with a task, a list of it and another text, and a score that is no task number. */
    private Path annotated(List<String> tasks, String other, String... doing) throws IOException {
        Draft draft =
                draft("v2.1", IntStream.generate(() -> 1).limit(doing.length).toArray());
        draft.tasks.clear();
        tasks.forEach(task -> draft.tasks.add(Map.of("task_index", tasks.indexOf(task), "task", task)));
        for (int row = 0; row < doing.length; row++) {
            int task = tasks.indexOf(doing[row]);
            draft.rows
                    .get(row)
                    .putAll(Map.of(
                            "task_index",
                            task,
                            "annotation.task",
                            task,
                            "annotation.both",
                            List.of(task, tasks.indexOf(other)),
                            "annotation.score",
                            90 * row));
        }
        return draft.write();
    }

    @Test
    void scalarsAndListsAreMappedByTextOverSeveralAppends() throws IOException {
        create(annotated(List.of("pick", "place", "valid"), "valid", "pick", "place"));
        append(annotated(List.of("blurred", "pour", "pick"), "blurred", "pour", "pick"));
        append(annotated(List.of("valid", "blurred"), "valid", "blurred"));

        assertThat(values("task_index")).isEqualTo("[0,1,3,0,4]");
        assertThat(values("annotation.task")).isEqualTo("[0,1,3,0,4]");
        assertThat(values("annotation.both")).isEqualTo("[[0,2],[1,2],[3,4],[0,4],[4,2]]");
        assertThat(values("annotation.score")).isEqualTo("[0,90,0,90,0]");
        assertThat(TableTasks.of(table(), robot(), Progress.NONE).texts().values())
                .containsExactly("pick", "place", "valid", "pour", "blurred");
    }

    @Test
    void episodesAreComparedByTheirAnnotationsTexts() throws IOException {
        create(annotated(List.of("pick", "place", "valid"), "valid", "pick", "place"));

        assertThat(append(annotated(List.of("valid", "place", "pick"), "valid", "pick", "place")))
                .isZero();
        assertThat(append(annotated(List.of("pick", "place", "invalid"), "invalid", "pick", "place")))
                .isEqualTo(2);
    }

    @Test
    void columnWithANumberOutsideTheListIsKeptAsItIs() throws IOException {
        create(annotated(List.of("pick", "valid"), "valid", "pick"));
        append(annotated(List.of("valid", "pour"), "valid", "pour", "pour"));

        assertThat(values("annotation.score")).isEqualTo("[0,0,90]");
        assertThat(warning("ANNOTATION_NOT_MAPPED")).contains("annotation.score");
        assertThat(TableTasks.of(table(), robot(), Progress.NONE).columns())
                .containsExactly("annotation.both", "annotation.task");
    }

    @Test
    void tableWithoutARecordOfItsAnnotationsLearnsItFromItsGrownFolder() throws IOException {
        List<String> tasks = List.of("pick", "place", "valid", "pour");
        create(annotated(tasks, "valid", "pick", "place"));
        try (TableWriter writer =
                TableWriter.open(warehouse, TABLE, table().columns(), Map.of(), WriteMode.APPEND, "forget")) {
            writer.changeOptions(Map.of(
                    Warehouse.ROBOT_OPTION,
                    ((ObjectNode) robot()).without(TableTasks.FIELD).toString()));
            writer.commit();
        }
        assertThat(TableTasks.of(table(), robot(), Progress.NONE).withoutText()).containsExactly(2L);

        assertThat(append(annotated(tasks, "valid", "pick", "place", "pour"))).isEqualTo(1);

        assertThat(values("annotation.both")).isEqualTo("[[0,2],[1,2],[3,2]]");
        assertThat(TableTasks.of(table(), robot(), Progress.NONE).texts().values())
                .containsExactlyElementsOf(tasks);
    }
}
