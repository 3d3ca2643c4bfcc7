package io.windrow.engine.version;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.NumberedFrames;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.TableInspector;
import io.windrow.engine.table.TableName;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.paimon.data.Blob;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

class ForeignTablesTest extends VersionTestBase {
    private static final FrameSize SIZE = new FrameSize(16, 24);

    private TableInspector.Description describe(String table) {
        return new TableInspector(warehouse).describe(TableName.parse(table));
    }

    @Test
    void episodeSpreadOverPartitionsAndCommitsComesInOrder() throws Exception {
        other.create(
                TABLE,
                keyed().column("day", DataTypes.STRING()).partitionKeys("day"),
                List.of(row(0, 2, "tue"), row(0, 0, "mon"), row(1, 0, "tue")));
        other.append(TABLE, List.of(row(0, 1, "mon"), row(1, 1, "wed")));

        assertThat(rows(pin("`window_size`: 2")).text("day")).isEqualTo("[[mon, mon], [mon, tue], [tue, wed]]");
        assertThat(rows(pin("`query`: {`where`: `day = 'mon'`}")).text("frame_index"))
                .isEqualTo("[0, 1]");
    }

    @Test
    void tableWithoutRowIdsIsListedAndTheErrorOffersAnImport() throws Exception {
        other.create(
                TABLE,
                Schema.newBuilder()
                        .column("episode_index", DataTypes.INT())
                        .column("frame_index", DataTypes.INT())
                        .column("value", DataTypes.INT())
                        .primaryKey("episode_index", "frame_index")
                        .option("bucket", "1"),
                List.of(row(0, 0, 1), row(0, 1, 2)));
        other.append(TABLE, List.of(row(0, 1, 3)));

        assertThat(describe(TABLE).rowIds()).isFalse();
        assertThat(new TableInspector(warehouse)
                        .rows(SnapshotChoice.latest(TableName.parse(TABLE)), List.of("value"), null, -1, 9))
                .extracting(row -> row.values().toString())
                .containsExactly("{\"value\":1}", "{\"value\":3}");
        assertFails(() -> pin(""), ErrorCode.INVALID_SPEC, "table://" + TABLE);
    }

    @Test
    void pypaimonsLayoutWithAnInfoTableGivesShapesAndImages() throws Exception {
        other.create(
                TABLE,
                keyed().column("action", DataTypes.ARRAY(DataTypes.FLOAT()), "LeRobot dtype=float32, shape=[2]")
                        .column("observation.image", DataTypes.BLOB(), "LeRobot dtype=image, shape=[16, 24, 3]"),
                IntStream.range(0, 2)
                        .mapToObj(frame -> row(
                                0,
                                frame,
                                List.of(1f, (float) frame),
                                Blob.fromData(Pictures.png(ByteBuffer.wrap(NumberedFrames.draw(frame, SIZE)), SIZE))))
                        .toList());
        other.create(
                TABLE + "__info",
                Schema.newBuilder().column("key", DataTypes.STRING()).column("value", DataTypes.STRING()),
                List.of(row("fps", "30"), row("robot_type", "\"so100\"")));

        assertThat(describe(TABLE).robot()).isEqualTo(json("{`fps`: 30, `robot_type`: `so100`}"));
        Manifest version = pin("");
        assertThat(version.columns()).extracting(OutputField::shape).contains(List.of(1, 2), List.of(1, 16, 24, 3));
        assertThat(rows(version).text("action")).isEqualTo("[[1.0, 0.0], [1.0, 1.0]]");
        assertThat(rows(version).pixels(1, "observation.image"))
                .isEqualTo(ByteBuffer.wrap(NumberedFrames.draw(1, SIZE)));
    }

    @Test
    void pypaimonsLayoutWithSeveralDatasetsGroupsByBothKeys() throws Exception {
        other.create(
                "db.arm_frames",
                keyed().column("dataset_index", DataTypes.INT())
                        .column("index", DataTypes.INT())
                        .column("value", DataTypes.INT()),
                List.of(row(0, 0, 1, 0, 10), row(0, 1, 1, 1, 11), row(0, 0, 0, 0, 0), row(0, 1, 0, 1, 1)));
        other.create(
                "db.arm_datasets",
                Schema.newBuilder().column("info", DataTypes.STRING()),
                List.of(row("{\"fps\": 30, \"robot_type\": \"a\"}"), row("{\"fps\": 30, \"robot_type\": \"b\"}")));
        String query = "`query`: {`table`: `db.arm_frames`}, `columns`: [`value`], `window_size`: 2";

        assertThat(describe("db.arm_frames").robot()).isEqualTo(json("{`fps`: 30, `features`: {}}"));
        assertFails(() -> pin(query), ErrorCode.INVALID_DATA, "episode_index=0", "twice", "group_key");
        Manifest version = pin(query + ", `group_key`: [`dataset_index`, `episode_index`]");
        assertThat(rows(version).text("value")).isEqualTo("[[0, 1], [10, 11]]");
        assertThat(lookup(version, "[{`dataset_index`: 1, `index`: 1}]").text("value"))
                .isEqualTo("[11]");
        assertFails(() -> lookup(version, "[{`index`: 1}]"), ErrorCode.INVALID_REQUEST, "Several rows");
    }

    @Test
    void columnThatAnotherEngineFilledInLaterIsServed() throws Exception {
        other.create(TABLE, keyed(), List.of(row(0, 0), row(0, 1)));
        other.alter(TABLE, SchemaChange.addColumn("reward", DataTypes.INT()));
        other.fillColumn(TABLE, "reward", List.of(row(7), row(8)));

        assertThat(rows(pin("`window_size`: 2")).text("reward")).isEqualTo("[[7, 8]]");
        assertThat(pin("`query`: {`where`: `reward = 8`}").numSamples()).isEqualTo(1);
        assertThat(describe(TABLE).rows()).isEqualTo(2);
    }
}
