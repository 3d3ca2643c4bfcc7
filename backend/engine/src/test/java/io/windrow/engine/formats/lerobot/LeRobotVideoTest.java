package io.windrow.engine.formats.lerobot;

import static io.windrow.engine.formats.lerobot.Draft.CAMERA;
import static io.windrow.engine.formats.lerobot.Draft.SIZE;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.formats.lerobot.survey.TableLayout;
import io.windrow.engine.job.RecordedProgress;
import io.windrow.engine.media.FfmpegCommand;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.NumberedFrames;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.StoredRows;
import io.windrow.engine.table.TableInspector;
import io.windrow.engine.table.TableOptions;
import io.windrow.engine.table.TableRestore;
import io.windrow.engine.table.TableUpkeep;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.VideoFile;
import io.windrow.engine.table.WriteMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Which frame each row gets. */
class LeRobotVideoTest extends ImportFixture {
    @Test
    void driftingTimestampsAreKeptAndMatchedByPositionWithOneWarning() throws IOException {
        Draft draft = draft("v2.1", 2, 2, 1, 1, 1);
        draft.rows.forEach(row -> row.put("timestamp", 0.25 + 0.5 * (int) row.get("frame_index")));

        create(draft.write());

        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 3, 4, 5, 6);
        assertThat(values("timestamp")).isEqualTo("[0.25,0.75,0.25,0.75,0.25,0.25,0.25]");
        assertThat(warningCodes()).containsExactly("TIMESTAMPS_DRIFT");
        assertThat(warning("TIMESTAMPS_DRIFT")).contains("Episode 0: up to 0.6500 s", "And 2 more");
    }

    @Test
    void videoOfAnotherRateIsMatchedByTime() throws IOException {
        Draft draft = draft("v3.0", 2, 3);
        NumberedFrames.video(draft.video(CAMERA, 0), SIZE, 40, 0, 20);

        create(draft.write());

        assertThat(shown(CAMERA)).containsExactly(0, 4, 8, 12, 16);
        assertThat(warningCodes()).containsExactly("VIDEO_RATE_DIFFERS");
    }

    @Test
    void videoTwoFramesShortRepeatsItsLastAndThreeIsRefused() throws IOException {
        Draft draft = draft("v2.1", 1, 5);
        NumberedFrames.video(draft.video(CAMERA, 1), SIZE, 10, 1, 2);
        assertRefused(draft.write()).hasMessageContainingAll("Episode 1", CAMERA, "2 frames for 5 rows");

        NumberedFrames.video(draft.video(CAMERA, 1), SIZE, 10, 1, 3);
        create(draft.root);

        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 3, 3, 3);
        assertThat(warning("VIDEO_SHORTER")).contains("Episode 1: 3 frames for 5 rows");
    }

    @Test
    void shortEpisodeInASharedFileNeverTakesTheNextOnesFrames() throws IOException {
        Draft draft = draft("v3.0", 4, 3);
        NumberedFrames.video(draft.video(CAMERA, 0), SIZE, 10, 0, 6);
        draft.clip(1, "from_timestamp", 0.3);
        draft.clip(1, "to_timestamp", 0.6);

        create(draft.write());

        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 2, 3, 4, 5);
    }

    @Test
    void longerVideoDoesNotShiftLaterEpisodes() throws IOException {
        Draft draft = draft("v3.0", 3, 2);
        NumberedFrames.video(draft.video(CAMERA, 0), SIZE, 10, 0, 9);
        draft.clip(0, "to_timestamp", 0.7);
        draft.clip(1, "from_timestamp", 0.7);
        draft.clip(1, "to_timestamp", 0.9);

        create(draft.write());

        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 7, 8);
        assertThat(warning("VIDEO_LONGER"))
                .contains("Episode 0: 7 frames for 3 rows")
                .doesNotContain("Episode 1");
    }

    @Test
    void fromTimestampTakesTheNearestFrameUnlessItIsOutsideTheVideo() throws IOException {
        Draft draft = draft("v3.0", 2, 2, 2);
        draft.clip(1, "from_timestamp", 0.1993);
        draft.clip(2, "from_timestamp", 0.9);
        assertRefused(draft.write()).hasMessageContainingAll("Episode 2", "from_timestamp 0.9", "0.600 s");

        draft.clip(2, "from_timestamp", 0.4007);
        create(draft.write());

        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(warningCodes()).isEmpty();
    }

    @Test
    void inclusiveToTimestampLosesNoFrame() throws IOException {
        Draft draft = draft("v3.0", 3, 2);
        draft.clip(0, "to_timestamp", 0.2);
        draft.clip(1, "to_timestamp", 0.4);

        create(draft.write());

        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 3, 4);
        assertThat(warningCodes()).isEmpty();
    }

    @Test
    void missingStartsAndFileIndexesAreInferredOnlyWhenOneAnswerFits() throws IOException {
        Draft draft = draft("v3.0", 3, 2);
        for (int episode = 0; episode < 2; episode++) {
            draft.clip(episode, "from_timestamp", null);
            draft.clip(episode, "file_index", null);
            draft.episodes.get(episode).put("data/file_index", Double.NaN);
        }
        Path second = NumberedFrames.video(draft.video(CAMERA, 1), SIZE, 10, 0, 5);
        assertRefused(draft.write()).hasMessageContainingAll("Episode 0", "no file index", CAMERA);

        Files.delete(second);
        NumberedFrames.video(draft.video(CAMERA, 0), SIZE, 10, 0, 6);
        assertRefused(draft.root).hasMessageContainingAll("Episode 0", "no from_timestamp", "6 frames");

        draft.record(CAMERA);
        create(draft.root);
        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 3, 4);
    }

    @Test
    void cameraWithNoFilesIsLeftOutAndOneWithSomeIsTheUsersChoice() throws IOException {
        Draft draft = draft("v2.1", 1, 2, 1);
        draft.features.put("ghost", Map.of("dtype", "video"));
        draft.features.put("video.side", Map.of("dtype", "video"));
        NumberedFrames.video(draft.video("video.side", 1), SIZE, 10, 50, 2);
        assertRefused(draft.write())
                .hasMessageContainingAll(
                        "video.side/episode_000000.mp4", "video.side/episode_000002.mp4", "options.exclude");

        create(draft.root, Map.of("exclude_episodes", List.of(0, 2)));
        assertThat(shown("video.side")).containsExactly(50, 51);
        assertThat(values("index")).isEqualTo("[1,2]");
        assertThat(warning("CAMERA_LEFT_OUT")).contains("videos/chunk-000/ghost/episode_000002.mp4");

        run(draft.root, WriteMode.OVERWRITE, Map.of("on_error", "skip"), new RecordedProgress());
        assertThat(shown(CAMERA)).containsExactly(1, 2);
        assertThat(warning("EPISODES_SKIPPED")).contains("2 episode(s)", "Episode 0", "Episode 2");
    }

    @Test
    void streamIsBelievedOverItsDeclarationAndBFramesComeInDisplayOrder() throws IOException {
        Draft draft = draft("v2.0", 12);
        draft.info.put("fps", 10.0);
        Map<String, Object> declared = Map.of("video.codec", "av1", "video.fps", 30.0, "has_audio", false);
        draft.features.put(CAMERA, Map.of("dtype", "video", "shape", List.of(3, 480, 640), "video_info", declared));
        FfmpegCommand.encode(draft.video(CAMERA, 0), SIZE, 12, "-c:v mpeg4 -q:v 2 -g 100 -bf 2");

        create(draft.write());

        assertThat(shown(CAMERA)).isEqualTo(IntStream.range(0, 12).boxed().toList());
        JsonNode camera = robot().path("features").path(CAMERA);
        assertThat(camera.path("shape")).hasToString("[32,32,3]");
        assertThat(camera.path("info").toString())
                .contains("\"video.codec\":\"mpeg4\"", "\"video.fps\":10", "has_audio");
    }

    @Test
    void unreadableFilesAreNamedWithTheirFixAndCanBeSkipped() throws IOException {
        Draft draft = draft("v2.1", 1, 1, 1, 1);
        Path root = draft.write();
        Files.writeString(draft.video(CAMERA, 2), "not a video");
        assertRefused(root)
                .hasMessageContainingAll("Episode 2", "'videos/chunk-000/" + CAMERA + "/episode_000002.mp4'");
        Files.writeString(draft.video(CAMERA, 1), "version https://git-lfs.github.com/spec/v1\n");
        assertRefused(root).hasMessageContainingAll("Episode 1", "git lfs pull");
        Files.write(draft.data(0), Arrays.copyOf(Files.readAllBytes(draft.data(0)), 100));
        assertRefused(root).hasMessageContainingAll("Episode 0", "episode_000000.parquet", "not finalised");

        create(root, Map.of("on_error", "skip"));

        assertThat(shown(CAMERA)).containsExactly(3);
        assertThat(warning("EPISODES_SKIPPED")).contains("3 episode(s)");
    }

    @Test
    void sharedVideoIsStoredOnceAndOutlivesItsSource() throws IOException {
        Draft draft = draft("v3.0", 20, 20, 20);
        long videoBytes = Files.size(draft.video(CAMERA, 0));

        create(draft.write());
        Files.delete(draft.video(CAMERA, 0));

        assertThat(shown(CAMERA)).isEqualTo(IntStream.range(0, 60).boxed().toList());
        try (Stream<Path> files = Files.walk(folder.resolve("warehouse"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".video"))
                            .mapToLong(file -> file.toFile().length())
                            .sum())
                    .isBetween(videoBytes, videoBytes + 100);
        }
    }

    @Test
    void flaggedVideoIsUprightInANewTableInItsCopyAndInAnAppend() throws IOException {
        Draft draft = draft("v2.1", 2, 2);
        FrameSize upright = new FrameSize(32, 48);
        NumberedFrames.video(draft.video(CAMERA, 0), upright, 10, 0, 2);
        FfmpegCommand.codeSideways(NumberedFrames.video(draft.video(CAMERA, 1), upright, 10, 2, 2), 90);
        create(draft.write());
        Draft next = draft("v2.1", 2);
        FfmpegCommand.codeSideways(NumberedFrames.video(next.video(CAMERA, 0), upright, 10, 4, 2), 180);
        append(next.write());

        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(robot().path("features").path(CAMERA).path("shape")).hasToString("[32,48,3]");
        assertThat(append(draft.root)).isZero();

        copyOntoItself();
        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void appendFollowsATableThatServesAFlaggedCameraAsCoded() throws IOException {
        Draft draft = draft("v2.1", 1);
        Path video = NumberedFrames.video(draft.video(CAMERA, 0), SIZE, 10, 3, 1);
        FfmpegCommand.codeSideways(video, 180);
        create(draft.write());
        List<Column> columns = List.of(Column.of("episode_index", DataTypes.BIGINT()), TableLayout.videoColumn(CAMERA));
        try (TableWriter unmarked =
                TableWriter.open(warehouse, TABLE, columns, Map.of(), WriteMode.OVERWRITE, "earlier")) {
            unmarked.write(GenericRow.of(0L, new VideoFile(video).frame(0)));
            unmarked.commit();
        }

        append(draft.root);

        assertThat(shown(CAMERA)).hasSize(2).containsOnly(shown(CAMERA).get(0)).doesNotContain(3);
        assertThat(warning("VIDEO_NOT_TURNED")).contains(CAMERA, "new table");
    }

    @Test
    void episodeWhoseOffsetOverlapsAnotherIsNotServed() throws IOException {
        Draft draft = draft("v3.0", 3, 3, 3);
        draft.clip(1, "from_timestamp", 0.2);
        draft.clip(0, "to_timestamp", null);
        assertRefused(draft.write()).hasMessageContainingAll("Episode 1", "from_timestamp 0.2", "at 0.300 s");

        create(draft.root, Map.of("on_error", "skip"));

        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 6, 7, 8);
        assertThat(warningCodes()).containsExactly("EPISODES_SKIPPED");
    }

    @Test
    void episodesMayFillTheirVideoInAnotherOrder() throws IOException {
        Draft draft = draft("v3.0", 2, 3);
        draft.clip(0, "from_timestamp", 0.3);
        draft.clip(0, "to_timestamp", 0.5);
        draft.clip(1, "from_timestamp", 0.0);
        draft.clip(1, "to_timestamp", 0.3);

        create(draft.write());

        assertThat(shown(CAMERA)).containsExactly(3, 4, 0, 1, 2);
    }

    @Test
    void anOverwriteBringsTheCamerasThatWereMissingAndARestoreFollowsIt() throws IOException {
        Path source = draft("v2.1", 2).write();
        Path aside = Files.move(source.resolve("videos"), folder.resolve("aside"));
        create(source);
        assertThat(warningCodes()).contains("CAMERA_LEFT_OUT");
        Map<String, String> before = TableOptions.of(warehouse, TABLE);

        Files.move(aside, source.resolve("videos"));
        run(source, WriteMode.OVERWRITE, Map.of(), new RecordedProgress());
        assertThat(shown(CAMERA)).containsExactly(0, 1);
        long withCameras = new TableInspector(warehouse).describe(TABLE).snapshot();

        new TableRestore(warehouse).run(new TableRestore.Request(TABLE, 1, null, null), "undo");
        assertThat(StoredRows.columns(warehouse, TABLE)).noneMatch(Column::isCamera);
        assertThat(TableOptions.of(warehouse, TABLE)).isEqualTo(before);

        new TableRestore(warehouse).run(new TableRestore.Request(TABLE, withCameras, null, null), "redo");
        new TableUpkeep(warehouse).reclaim(TABLE, Instant.now(), List.of(), false, progress);
        assertThat(shown(CAMERA)).containsExactly(0, 1);
    }
}
