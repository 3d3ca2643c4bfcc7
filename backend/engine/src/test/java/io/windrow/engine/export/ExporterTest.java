package io.windrow.engine.export;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import io.windrow.engine.batch.ArrowRows;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.FieldError;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.RecordedProgress;
import io.windrow.engine.media.FfmpegCommand;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.NumberedFrames;
import io.windrow.engine.table.VideoFile;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.VersionTestBase;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Exports are read back with Arrow's and Parquet's own readers. */
class ExporterTest extends VersionTestBase {
    private static final String WINDOWS = "`columns`: [`x`, `task`], `frame_offsets`: {`x`: [0, 1]}";

    private final RecordedProgress progress = new RecordedProgress();

    @BeforeEach
    void writeThreeEpisodes() throws Exception {
        other.create(
                TABLE,
                keyed().column("x", DataTypes.ARRAY(DataTypes.FLOAT()), "windrow:shape=2")
                        .column("task", DataTypes.STRING())
                        .column("ragged", DataTypes.ARRAY(DataTypes.INT())),
                List.of(
                        row(3, 0, List.of(0f, 10f), "pour", List.of(1)),
                        row(3, 1, List.of(1f, 11f), "pour", List.of(1, 2)),
                        row(3, 2, List.of(2f, 12f), "pour", List.of()),
                        row(5, 0, List.of(3f, 13f), "wipe", null),
                        row(5, 1, List.of(4f, 14f), "wipe", null),
                        row(8, 0, List.of(5f, 15f), "fold", null),
                        row(8, 1, List.of(6f, 16f), "fold", null),
                        row(8, 2, List.of(7f, 17f), "fold", null)));
    }

    private static ExportRequest request(String fields) {
        return JsonMapper.builder()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .build()
                .treeToValue(json("{" + fields + "}"), ExportRequest.class);
    }

    private Exporter exporter() {
        return new Exporter(engine, frames);
    }

    private Path export(Manifest version, String fields) throws IOException {
        Path out = Files.createTempDirectory(folder, "export");
        exporter().export(request(fields), version, out, progress);
        return out;
    }

    @Test
    void everyFormatAndCompressionHoldsTheSamplesInOrderWithFlatTensors() throws IOException {
        Manifest version = pin(WINDOWS);
        String x =
                "[[0.0, 10.0, 1.0, 11.0], [1.0, 11.0, 2.0, 12.0], [3.0, 13.0, 4.0, 14.0], [5.0, 15.0, 6.0, 16.0], [6.0, 16.0, 7.0, 17.0]]";
        String shapes = Collections.nCopies(5, List.of(2, 2)).toString();

        for (String compression : List.of("none", "lz4", "zstd")) {
            String rest = ", `metadata`: {`note`: `é`}, `compression`: `" + compression + "`";
            for (ArrowRows rows : List.of(
                    ArrowRows.readFile(Files.readAllBytes(
                            export(version, "`format`: `arrow`" + rest).resolve("data.feather"))),
                    ArrowRows.read(Files.readAllBytes(
                            export(version, "`format`: `arrow_stream`" + rest).resolve("data.arrows"))))) {
                assertThat(rows.text("x")).as(compression).isEqualTo(x);
                assertThat(rows.text("x._np_shape")).isEqualTo(shapes);
                assertThat(rows.schema().getCustomMetadata())
                        .containsEntry("note", "é")
                        .containsEntry("windrow.fingerprint", version.fingerprint());
            }
        }
        for (String compression : List.of("none", "snappy", "zstd")) {
            ParquetRows rows =
                    ParquetRows.read(export(version, "`format`: `parquet`, `compression`: `" + compression + "`")
                            .resolve("data.parquet"));
            assertThat(rows.text("x")).as(compression).isEqualTo(x);
            assertThat(rows.text("x._np_shape")).isEqualTo(shapes);
            assertThat(rows.codecs()).containsOnly(compression.replace("none", "uncompressed"));
            assertThat(rows.metadata()).containsEntry("windrow.fingerprint", version.fingerprint());
        }
    }

    @Test
    void partWrittenAloneIsTheFileThatAWholeExportWrites() throws IOException {
        Manifest version = pin(WINDOWS);
        String fields =
                "`format`: `parquet`, `name`: `train`, `rows_per_file`: 2, `flatten_arrays`: false, `columns`: [`_sample_index`, `x`]";
        Path whole = export(version, fields);
        Exporter.Division division = exporter().divide(request(fields), version, progress);
        Path part = Files.createDirectory(folder.resolve("part"));

        restartCold();
        exporter().export(request(fields), version, division, 1, 2, part, progress);

        assertThat(division.parts()).isEqualTo(3);
        assertThat(whole.toFile().list())
                .containsExactlyInAnyOrder("train-00000.parquet", "train-00001.parquet", "train-00002.parquet");
        assertThat(part.toFile().list()).containsExactly("train-00001.parquet");
        assertThat(part.resolve("train-00001.parquet")).hasSameBinaryContentAs(whole.resolve("train-00001.parquet"));
        ParquetRows second = ParquetRows.read(part.resolve("train-00001.parquet"));
        assertThat(second.text("_sample_index")).isEqualTo("[2, 3]");
        assertThat(second.text("x")).isEqualTo("[[[3.0, 13.0], [4.0, 14.0]], [[5.0, 15.0], [6.0, 16.0]]]");
        assertThat(ParquetRows.read(whole.resolve("train-00002.parquet")).text("_sample_index"))
                .isEqualTo("[4]");
    }

    @Test
    void windowsOfUnevenListsStayNested() throws IOException {
        Manifest version = pin(
                "`query`: {`where`: `episode_index = 3`}, `columns`: [`ragged`], `frame_offsets`: {`ragged`: [0, 1]}");

        ParquetRows rows =
                ParquetRows.read(export(version, "`format`: `parquet`").resolve("data.parquet"));

        assertThat(rows.text("ragged")).isEqualTo("[[[1], [1, 2]], [[1, 2], []]]");
        assertThat(rows.schema().containsField("ragged._np_shape")).isFalse();
    }

    @Test
    void seriesHaveTimeAsTheirLastAxisAndNumberTheirCategoriesInSortedOrder() throws IOException {
        Path out = export(
                pin(WINDOWS),
                "`format`: `arrow_stream`, `flatten_arrays`: false, `metadata`: {`freq`: `h`}, `series`: {`target`: `x`, `dynamic`: [`frame_index`], `static`: [`task`]}");

        ArrowRows rows = ArrowRows.read(Files.readAllBytes(out.resolve("data.arrows")));
        assertThat(rows.text("item_id")).isEqualTo("[3, 5, 8]");
        assertThat(rows.rows().get(1).get("target")).isEqualTo(List.of(List.of(3.0, 4.0), List.of(13.0, 14.0)));
        assertThat(rows.rows().get(1).get("feat_dynamic_real")).isEqualTo(List.of(List.of(0.0, 1.0)));
        assertThat(rows.text("feat_static_cat")).isEqualTo("[[1], [2], [0]]");
        assertThat(json(rows.schema().getCustomMetadata().get("windrow.categories")))
                .isEqualTo(json("{`task`: [`fold`, `pour`, `wipe`]}"));
    }

    @Test
    void leRobotFolderHasTheCuratedEpisodesNumberedAnewWithTheirOwnStatistics() throws IOException {
        Manifest version = pin("""
    `curation`: {`exclude`: [{`group`: 5}], `trim`: [{`group`: 3, `first`: 1}],
                 `relabel`: [{`group`: 8, `column`: `task`, `value`: `stack`, `first`: 2}]}""");

        Path root =
                export(version, "`format`: `lerobot`, `metadata`: {`fps`: `4`}").resolve("data");

        ParquetRows data = ParquetRows.read(root.resolve("data/chunk-000/file-000.parquet"));
        assertThat(data.text("x")).isEqualTo("[[1.0, 11.0], [2.0, 12.0], [5.0, 15.0], [6.0, 16.0], [7.0, 17.0]]");
        assertThat(data.text("episode_index")).isEqualTo("[0, 0, 1, 1, 1]");
        assertThat(data.text("frame_index")).isEqualTo("[0, 1, 0, 1, 2]");
        assertThat(data.text("index")).isEqualTo("[0, 1, 2, 3, 4]");
        assertThat(data.text("timestamp")).isEqualTo("[0.0, 0.25, 0.0, 0.25, 0.5]");
        assertThat(data.text("task_index")).isEqualTo("[0, 0, 1, 1, 2]");
        assertThat(ParquetRows.read(root.resolve("meta/tasks.parquet")).text("task"))
                .isEqualTo("[pour, fold, stack]");
        ParquetRows episodes = ParquetRows.read(root.resolve("meta/episodes/chunk-000/file-000.parquet"));
        assertThat(episodes.text("tasks")).isEqualTo("[[pour], [fold, stack]]");
        assertThat(episodes.text("dataset_to_index")).isEqualTo("[2, 5]");
        assertThat(episodes.text("stats/x/mean")).isEqualTo("[[1.5, 11.5], [6.0, 16.0]]");
        JsonNode statistics =
                json(Files.readString(root.resolve("meta/stats.json"))).path("x");
        assertThat(statistics.at("/mean/0").asDouble()).isCloseTo(4.2, within(1e-9));
        assertThat(statistics.at("/std/1").asDouble()).isCloseTo(Math.sqrt(5.36), within(1e-9));
        JsonNode info = json(Files.readString(root.resolve("meta/info.json")));
        assertThat(Stream.of("total_episodes", "total_frames", "total_tasks", "fps")
                        .map(field -> info.path(field).asInt()))
                .containsExactly(2, 5, 3, 4);
        assertThat(info.at("/features/x")).isEqualTo(json("{`dtype`: `float32`, `shape`: [2], `names`: null}"));
        assertThat(progress.warnings()).singleElement().asString().startsWith("COLUMN_LEFT_OUT: Column 'ragged'");
    }

    @Test
    void trimmedVideoIsCopiedFromItsKeyframeAndAResizedOneIsEncodedAgain() throws Exception {
        FrameSize size = new FrameSize(64, 64);
        VideoFile video = new VideoFile(NumberedFrames.video(folder.resolve("a.mp4"), size, 10, 0, 12));
        other.create(
                "db.filmed",
                keyed().column("camera", DataTypes.BLOB()).option("video-frame-field", "camera"),
                IntStream.range(0, 12)
                        .mapToObj(frame -> row(0, frame, video.frame(frame)))
                        .toList());
        String trimmed = "`query`: {`table`: `db.filmed`}, `curation`: {`trim`: [{`group`: 0, `first`: 6, `last`: 9}]}";
        String fields = "`format`: `lerobot`, `metadata`: {`fps`: `10`, `task`: `look`}";

        Path copied = export(pin(trimmed), fields).resolve("data");

        // The source has a keyframe at frame 4.
        assertThat(numbersShown(copied, size)).containsExactly(4, 5, 6, 7, 8, 9);
        ParquetRows episodes = ParquetRows.read(copied.resolve("meta/episodes/chunk-000/file-000.parquet"));
        assertThat(episodes.text("videos/camera/from_timestamp")).isEqualTo("[0.2]");
        assertThat(episodes.text("videos/camera/to_timestamp")).isEqualTo("[0.6]");
        assertThat(progress.warnings()).isEmpty();

        Path encoded = export(pin(trimmed + ", `images`: {`camera`: {`resize`: [32, 48]}}"), fields)
                .resolve("data");

        assertThat(numbersShown(encoded, new FrameSize(32, 48))).containsExactly(6, 7, 8, 9);
        assertThat(progress.warnings()).singleElement().asString().startsWith("VIDEO_ENCODED");
    }

    /** As the ffmpeg command decodes the export's video. */
    private static Stream<Integer> numbersShown(Path root, FrameSize size) throws IOException {
        return FfmpegCommand.decode(root.resolve("videos/camera/chunk-000/file-000.mp4"), size, "").stream()
                .map(rgb -> NumberedFrames.numberIn(ByteBuffer.wrap(rgb), size));
    }

    @Test
    void invalidRequestIsRefusedAtTheFieldThatIsWrong() {
        Manifest version = pin(WINDOWS);

        Map.of(
                        "`format`: `csv`", "/format",
                        "`format`: `parquet`, `compression`: `lz4`", "/compression",
                        "`format`: `arrow`, `name`: `../up`", "/name",
                        "`format`: `arrow`, `metadata`: {`windrow.fingerprint`: `mine`}", "/metadata",
                        "`format`: `arrow`, `columns`: []", "/columns",
                        "`format`: `arrow`, `rows_per_file`: 0", "/rows_per_file",
                        "`format`: `arrow`, `series`: {`target`: `x`}", "/metadata/freq",
                        "`format`: `arrow`, `series`: {`target`: `task`}, `metadata`: {`freq`: `D`}", "/series/target",
                        "`format`: `lerobot`", "/metadata/fps")
                .forEach((fields, pointer) -> assertThat(catchThrowableOfType(
                                        WindrowException.class, () -> exporter().check(request(fields), version))
                                .errors())
                        .extracting(FieldError::pointer)
                        .as(fields)
                        .containsExactly(pointer));
    }

    @Test
    void cancelledExportStops() {
        Manifest version = pin(WINDOWS);

        for (String format : List.of("parquet", "lerobot")) {
            ExportRequest request = request("`format`: `" + format + "`, `metadata`: {`fps`: `4`}");
            assertFails(
                    () -> exporter().export(request, version, folder.resolve(format), new RecordedProgress(0)),
                    ErrorCode.CANCELLED,
                    "cancelled");
        }
    }
}
