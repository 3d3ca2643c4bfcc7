package io.windrow.engine.version;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.formats.ImportRequest;
import io.windrow.engine.formats.Importer;
import io.windrow.engine.formats.source.HubSettings;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.SpecFiles;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.NumberedFrames;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableInspector;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.WriteMode;
import io.windrow.engine.value.Digest;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.paimon.data.Blob;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

/** The tables have the schemas and comments that pypaimon's {@code load_from_lerobot} gives them. */
class PypaimonTablesTest extends VersionTestBase {
    private static final FrameSize SIZE = new FrameSize(16, 24);
    private static final String TASKS = TABLE + "__tasks";

    /** Three frames, with tasks 1, 0 and 7. */
    private void createFrames() throws Exception {
        other.create(
                TABLE,
                keyed().column("task_index", DataTypes.BIGINT(), "LeRobot dtype=int64, shape=[1], names=null")
                        .column(
                                "grid",
                                DataTypes.ARRAY(DataTypes.ARRAY(DataTypes.FLOAT())),
                                "LeRobot dtype=float32, shape=[1,2], names=[\"row\",\"column\"]")
                        .column("camera", DataTypes.BLOB(), "LeRobot dtype=image, shape=[16,24,3], names=null"),
                IntStream.range(0, 3)
                        .mapToObj(frame -> row(
                                0,
                                frame,
                                List.of(1L, 0L, 7L).get(frame),
                                List.of(List.of(1f, (float) frame)),
                                Blob.fromData(Pictures.png(ByteBuffer.wrap(NumberedFrames.draw(frame, SIZE)), SIZE))))
                        .toList());
    }

    private void createTasks(String table, String textColumn) throws Exception {
        other.create(
                table,
                Schema.newBuilder().column("task_index", DataTypes.BIGINT()).column(textColumn, DataTypes.STRING()),
                List.of(row(0L, "pick"), row(1L, "place")));
    }

    @Test
    void tasksAreAColumnAndCompactShapesAreRead() throws Exception {
        createFrames();
        createTasks(TASKS, "__index_level_0__");
        TableInspector inspector = new TableInspector(warehouse);
        TableName name = TableName.parse(TABLE);

        Manifest version = pin("");
        assertThat(version.columns()).extracting(OutputField::shape).contains(List.of(1, 1, 2), List.of(1, 16, 24, 3));
        assertThat(rows(version).pixels(1, "camera")).isEqualTo(ByteBuffer.wrap(NumberedFrames.draw(1, SIZE)));
        assertThat(rows(version).text("task")).isEqualTo("[[place], [pick], [null]]");
        assertThat(rows(pin("`query`: {`where`: `task = 'pick'`}")).text("frame_index"))
                .isEqualTo("[1]");
        assertThat(inspector.describe(name).columns()).extracting(Column::name).endsWith("task");
        assertThat(inspector.files(SnapshotChoice.latest(name), List.of("task"), null, 0, "", 9))
                .isNotEmpty();
    }

    @Test
    void aVersionKeepsItsTextsAndATagReadsThoseOfItsTime() throws Exception {
        createFrames();
        createTasks(TASKS, "task");
        other.table(TABLE).createTag("first");
        other.table(TASKS).createTag("first");
        Manifest before = pin("");
        other.overwrite(TASKS, List.of(row(0L, "lift"), row(1L, "place")));

        assertThat(rows(pin("")).text("task")).contains("lift");
        assertThat(pin("").fingerprint()).isNotEqualTo(before.fingerprint());
        assertThat(pin("`query`: {`tag`: `first`}").fingerprint()).isEqualTo(before.fingerprint());
        other.append(TASKS, List.of(row(1L, "drop")));
        assertFails(() -> pin(""), ErrorCode.INVALID_DATA, TASKS, "task 1 two texts");
        other.drop(TASKS);
        restartCold();
        assertThat(rows(before).text("task")).isEqualTo("[[place], [pick], [null]]");
    }

    @Test
    void aVersionOfAnEarlierReleaseKeepsItsColumns() throws Exception {
        createFrames();
        createTasks(TASKS, "task");
        SnapshotRef now = engine.kinds().sources("windows", spec("")).get(0);
        SnapshotRef then = new SnapshotRef(
                TABLE, "main", now.snapshot(), now.snapshotUuid(), now.schemaId(), now.schemaTime(), "", null);
        String stored = PortableVersion.of(
                        engine.draft("windows", spec(""), List.of(then)).index(Progress.NONE),
                        id -> Optional.empty(),
                        SpecFiles.NONE)
                .toJson();
        Manifest earlier = PortableVersion.fromJson(stored).manifest();

        assertThat(stored).doesNotContain("pypaimon");
        assertThat(then.identity()).isEqualTo(Digest.of(TABLE, "main", 1, now.snapshotUuid(), 0, now.schemaTime(), ""));
        assertThat(earlier.columns()).extracting(OutputField::name).doesNotContain("task");
        assertThat(earlier.columns()).extracting(OutputField::shape).doesNotContain(List.of(1, 16, 24, 3));
        // The two versions read one snapshot, and must not share cached columns.
        byte[] cold = bytes(everySample(earlier));
        restartCold();
        assertThat(rows(pin("")).text("grid")).isNotEqualTo(rows(earlier).text("grid"));
        assertThat(bytes(everySample(earlier))).isEqualTo(cold);
    }

    @Test
    void eachDatasetOfAMergedTableHasItsOwnTasks() throws Exception {
        other.create(
                TABLE,
                keyed().column("dataset_id", DataTypes.STRING())
                        .column("task_index", DataTypes.BIGINT())
                        .option("pypaimon.lerobot.datasets-table", "db.renamed_datasets"),
                List.of(row(0, 0, "a", 0L), row(0, 0, "b", 0L)));
        var task = DataTypes.ROW(
                DataTypes.FIELD(2, "task_index", DataTypes.BIGINT()), DataTypes.FIELD(3, "task", DataTypes.STRING()));
        other.create(
                "db.renamed_datasets",
                Schema.newBuilder().column("id", DataTypes.STRING()).column("tasks", DataTypes.ARRAY(task)),
                List.of(row("a", List.of(row(0L, "pick"))), row("b", List.of(row(0L, "pour")))));

        assertThat(rows(pin("`group_key`: [`dataset_id`, `episode_index`]")).text("task"))
                .isEqualTo("[[pick], [pour]]");
    }

    @Test
    void aCopyHasTheTasksAndTheFrameRate() throws Exception {
        createFrames();
        createTasks(TASKS, "task");
        other.create(
                TABLE + "__info",
                Schema.newBuilder().column("key", DataTypes.STRING()).column("value", DataTypes.STRING()),
                List.of(row("fps", "30"), row("total_frames", "3")));
        Importer importer = new Importer(
                warehouse,
                new Sources(
                        new ImportRoots(List.of()),
                        folder.resolve("scratch"),
                        folder.resolve("uploads"),
                        new HubSettings("none", null, Duration.ZERO, Duration.ZERO)),
                frames);

        importer.run(
                new ImportRequest("table://" + TABLE, TableName.parse("db.copy"), null, WriteMode.CREATE, Map.of()),
                "job",
                Progress.NONE);

        Manifest copy = pin("`query`: {`table`: `db.copy`}");
        assertThat(rows(copy).pixels(1, "camera")).isEqualTo(ByteBuffer.wrap(NumberedFrames.draw(1, SIZE)));
        assertThat(rows(copy).text("task")).isEqualTo("[[place], [pick], [null]]");
        assertThat(engine.open(copy).robot()).isEqualTo(json("{`fps`: 30}"));
    }
}
