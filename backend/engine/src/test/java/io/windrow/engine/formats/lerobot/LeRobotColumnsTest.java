package io.windrow.engine.formats.lerobot;

import static io.windrow.engine.formats.lerobot.Draft.CAMERA;
import static io.windrow.engine.formats.lerobot.Draft.SIZE;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.RecordedProgress;
import io.windrow.engine.media.NumberedFrames;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.StoredRows;
import io.windrow.engine.table.WriteMode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns, metadata and options. */
class LeRobotColumnsTest extends ImportFixture {
    @ParameterizedTest
    @ValueSource(strings = {"v2.0", "v2.1", "v3.0"})
    void soundDatasetGivesOneRowPerFrameAndNoWarning(String version) throws IOException {
        assertThat(create(draft(version, 2, 1).write())).isEqualTo(3);

        assertThat(progress.warnings()).isEmpty();
        assertThat(table().columnNames())
                .containsExactly(
                        "action", CAMERA, "timestamp", "frame_index", "episode_index", "index", "task_index", "task");
        assertThat(values("action")).isEqualTo("[[0.0,0.5],[1.0,1.5],[2.0,2.5]]");
        assertThat(values("task")).isEqualTo("['open','open','close']");
        assertThat(shown(CAMERA)).containsExactly(0, 1, 2);
        assertThat(table().column("action").shape()).containsExactly(2);
        assertThat(robot().toString()).startsWith("""
                        {"fps":10,"robot_type":"arm","features":{"action":{"dtype":"float32","shape":[2],"names":["x","y"]}""");
        var stored = StoredRows.table(warehouse, TABLE);
        assertThat(stored.store().newIndexFileHandler().scanEntries())
                .extracting(entry -> stored.rowType()
                        .getField(entry.indexFile().globalIndexMeta().indexFieldId())
                        .name())
                .containsOnly("index", "episode_index");
    }

    @Test
    void missingKeysAreDerivedFromRowOrder() throws IOException {
        Draft draft = blind("v2.0", 2, 2);
        draft.rows.forEach(row -> row.keySet().retainAll(Set.of("action")));
        draft.episodes.forEach(episode -> episode.put("tasks", List.of("close")));

        create(draft.write());

        assertThat(values("frame_index")).isEqualTo("[0,1,0,1]");
        assertThat(values("episode_index")).isEqualTo("[0,0,1,1]");
        assertThat(values("index")).isEqualTo("[0,1,2,3]");
        assertThat(values("timestamp")).isEqualTo("[0.0,0.1,0.0,0.1]");
        assertThat(values("task_index")).isEqualTo("[1,1,1,1]");
    }

    @Test
    void staleTotalsAndWrongStatisticsChangeNoRow() throws IOException {
        Draft draft = blind("v2.1", 2, 1);
        draft.info.putAll(Map.of("total_episodes", 9, "total_frames", 70, "splits", Map.of("train", "0:100")));
        draft.episodes.get(0).put("length", 5);
        Path root = draft.write();
        Files.writeString(root.resolve("meta/episodes_stats.jsonl"), "{broken");
        Files.copy(draft.data(1), draft.data(2));

        assertThat(create(root)).isEqualTo(3);

        assertThat(warning("STALE_METADATA"))
                .contains(
                        "total_episodes as 9", "total_frames as 70", "end at episode 100", "length is 5, but it has 2");
        assertThat(warning("EPISODES_NOT_LISTED")).contains("episode_000002.parquet");
    }

    @Test
    void taskTextInAPandasIndexIsJoinedByNumber() throws IOException {
        Draft draft = blind("v3.0", 1, 1, 1);
        draft.tasks.forEach(task -> task.put("__index_level_0__", task.remove("task")));
        draft.rows.get(2).put("task_index", 7);

        create(draft.write());

        assertThat(values("task")).isEqualTo("['open','close',null]");
        assertThat(warning("TASK_UNKNOWN")).contains("Episode 2: task_index is 7");
    }

    @Test
    void doublesAreIndicesOnlyWhenTheyAreWhole() throws IOException {
        Draft draft = blind("v3.0", 2, 1);
        Stream.of(draft.rows, draft.episodes, draft.tasks)
                .flatMap(List::stream)
                .forEach(row ->
                        row.replaceAll((name, value) -> value instanceof Integer whole ? whole.doubleValue() : value));
        draft.episodes.forEach(episode -> episode.put("data_file_index", episode.remove("data/file_index")));
        draft.rows.get(1).put("index", 1.5);
        assertRefused(draft.write()).hasMessageContainingAll("Episode 0", "row 1", "'index' is '1.5'");

        draft.rows.get(1).put("index", 1.0);
        create(draft.write());

        assertThat(values("index")).isEqualTo("[0,1,2]");
        assertThat(table().column("episode_index").type()).isEqualTo(DataTypes.BIGINT());
    }

    @Test
    void columnsFollowTheParquetSchemaAndBytesStayOpaque() throws IOException {
        Draft draft = blind("v2.1", 2);
        List.of("scalar", "list", "pickle").forEach(name -> draft.features.put(name, Map.of("shape", List.of(1))));
        draft.features.put("grid", Map.of("shape", List.of(1, 2), "names", Map.of("axes", List.of("row", "column"))));
        for (Map<String, Object> row : draft.rows) {
            int n = (int) row.get("index");
            row.putAll(Map.of("scalar", 1.0, "list", List.of(1.0), "grid", List.of(List.of(n, n))));
            row.putAll(Map.of("pickle", new byte[] {(byte) 0x80, 4, 46}, "undeclared", Collections.nCopies(n + 1, 3)));
            row.put("index", List.of(n));
        }

        create(draft.write());

        assertThat(progress.warnings()).isEmpty();
        assertThat(table().column("scalar")).isEqualTo(Column.of("scalar", DataTypes.DOUBLE()));
        assertThat(table().column("list").shape()).containsExactly(1);
        assertThat(table().column("grid").shape()).containsExactly(1, 2);
        assertThat(robot().at("/features/grid/names")).hasToString("[\"row\",\"column\"]");
        assertThat(table().column("undeclared").shape()).isEmpty();
        assertThat(values("undeclared")).isEqualTo("[[3],[3,3]]");
        assertThat(values("pickle")).isEqualTo("['gAQu','gAQu']");
        assertThat(values("index")).isEqualTo("[0,1]");
    }

    @Test
    void dataIsBelievedOverADeclaredShapeOnlyIfAllRowsAgree() throws IOException {
        Draft draft = blind("v2.1", 1, 2);
        draft.rows.get(2).put("action", List.of(1f, 2f, 3f));
        assertRefused(draft.write()).hasMessageContainingAll("Episode 1", "'action'", "shape [2]");

        draft.rows.forEach(row -> row.put("action", List.of(1f, 2f, 3f)));
        create(draft.write());

        assertThat(table().column("action").shape()).containsExactly(3);
        assertThat(warning("SHAPE_DIFFERS")).contains("'action'", "shape [2]", "shape [3]");
        assertThat(robot().at("/features/action/names").isNull()).isTrue();
    }

    @Test
    void imagesAreTakenFromStructsOrBareBytesAndSizedByTheirPixels() throws IOException {
        Draft draft = blind("v2.1", 2, 1);
        for (String camera : List.of("struct", "bare")) {
            draft.features.put(camera, Map.of("dtype", "image", "shape", List.of(3, 64, 64)));
        }
        for (Map<String, Object> row : draft.rows) {
            ByteBuffer rgb = ByteBuffer.wrap(NumberedFrames.draw((int) row.get("index"), SIZE));
            row.put("struct", Map.of("bytes", Pictures.png(rgb, SIZE), "path", "frame.png"));
            row.put("bare", Pictures.jpeg(rgb, SIZE));
        }
        Object sound = draft.rows.get(2).put("bare", new byte[] {1, 2, 3});
        assertRefused(draft.write()).hasMessageContainingAll("Episode 1", "Image 'bare'", "not a PNG");

        draft.rows.get(2).put("bare", sound);
        create(draft.write());

        assertThat(shown("struct")).containsExactly(0, 1, 2).isEqualTo(shown("bare"));
        assertThat(table().column("bare").content()).isEqualTo(Column.Content.IMAGE);
        assertThat(robot().at("/features/bare/shape")).hasToString("[32,32,3]");
        assertThat(append(draft.root)).isZero();
    }

    @Test
    void rowsOutOfOrderAreRefusedRatherThanPairedWithOtherFrames() throws IOException {
        Draft draft = blind("v3.0", 2, 2);
        Collections.swap(draft.rows, 0, 1);
        assertRefused(draft.write()).hasMessageContainingAll("Episode 0", "'frame_index' is 0, after 1");

        Collections.swap(draft.rows, 0, 2);
        assertRefused(draft.write()).hasMessageContainingAll("Episode 1", "after other episodes");
    }

    @Test
    void excludedFeaturesAreLeftOutAndWrongOptionsAreNamed() throws IOException {
        Draft draft = draft("v2.1", 2);
        draft.rows.forEach(row -> row.put("note", "x"));
        Path root = draft.write();
        assertRefused(root, Map.of("exclude", List.of("acton"))).hasMessageContainingAll("'acton'", "action");
        assertRefused(root, Map.of("exclude", List.of("index"))).hasMessageContaining("'index'");
        assertRefused(root, Map.of("exclude", "action")).hasMessageContaining("a list");
        assertRefused(root, Map.of("exclude_episodes", List.of(4))).hasMessageContaining("[4]");
        assertRefused(root, Map.of("exclude_episodes", List.of(0))).hasMessageContaining("no episode");
        assertRefused(root, Map.of("on_error", "ignore")).hasMessageContainingAll("'ignore'", "skip");

        create(root, Map.of("exclude", List.of(CAMERA, "note")));

        assertThat(table().columnNames()).contains("action").doesNotContain(CAMERA, "note");
    }

    @ParameterizedTest
    @CsvSource({
        "data_path, ../other/episode_{episode_index}.parquet, leads outside",
        "video_path, /videos/{episode_index}.mp4, leads outside",
        "data_path, data/{episode_index.real}.parquet, not understood",
        "codebase_version, v1.6, v1.6",
        "fps, fast, fps"
    })
    void wrongInfoIsRefusedByName(String field, String value, String words) throws IOException {
        Draft draft = draft("v2.1", 1);
        draft.info.put(field, value);

        assertRefused(draft.write()).hasMessageContainingAll("meta/info.json", field, words);
    }

    @Test
    void metadataSavedOnWindowsIsReadAndBrokenJsonIsLocated() throws IOException {
        Path root = blind("v2.1", 1, 1).write();
        Path episodes = root.resolve("meta/episodes.jsonl");
        String lines = Files.readString(episodes);
        Files.writeString(episodes, lines + "{\"episode_index\": 2,");
        assertRefused(root).hasMessageContainingAll("meta/episodes.jsonl", "line 3");

        Files.writeString(episodes, "\uFEFF" + lines.replace("\n", "\r\n\r\n"));
        assertThat(create(root)).isEqualTo(2);
    }

    @Test
    void cancelAtAnyPointLeavesNoTable() throws IOException {
        Path root = blind("v3.0", 2, 2).write();
        int checks = 0;
        while (StoredRows.table(warehouse, TABLE) == null) {
            try {
                run(root, WriteMode.CREATE, Map.of("on_error", "skip"), new RecordedProgress(checks++));
            } catch (WindrowException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED);
                assertThat(StoredRows.table(warehouse, TABLE)).isNull();
            }
        }
        assertThat(checks).isGreaterThan(3);
        assertThat(values("index")).isEqualTo("[0,1,2,3]");
    }

    private Draft blind(String version, int... lengths) throws IOException {
        Draft draft = draft(version, lengths);
        draft.features.remove(CAMERA);
        return draft;
    }
}
