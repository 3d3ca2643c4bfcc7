package io.windrow.engine.formats.lerobot;

import static io.windrow.engine.formats.lerobot.Draft.CAMERA;
import static io.windrow.engine.formats.lerobot.Draft.SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.RecordedProgress;
import io.windrow.engine.media.FfmpegCommand;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.NumberedFrames;
import io.windrow.engine.table.WriteMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LeRobotAppendTest extends ImportFixture {
    @Test
    void grownFolderAddsOnlyItsNewEpisodes() throws IOException {
        assertThat(append(draft("v3.0", 2, 3).write())).isEqualTo(5);
        Path grown = draft("v3.0", 2, 3, 2).write();

        assertThat(append(grown)).isEqualTo(2);
        assertThat(warning("EPISODES_ALREADY_PRESENT")).contains("Episode 1: it is the table's episode 1");
        assertThat(append(grown)).isZero();

        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 3, 4, 5, 6);
    }

    @Test
    void newFolderIsNumberedOnAndItsTasksAreMappedByText() throws IOException {
        create(draft("v2.1", 2, 1).write());
        Draft next = draft("v2.1", 1, 2);
        next.tasks.get(0).put("task", "wipe");
        next.tasks.get(1).put("task", "close");

        append(next.write());

        assertThat(values("episode_index")).isEqualTo("[0,0,1,2,3,3]");
        assertThat(values("index")).isEqualTo("[0,1,2,3,4,5]");
        assertThat(values("task")).isEqualTo("['open','open','close','close','wipe','wipe']");
        assertThat(values("task_index")).isEqualTo("[0,0,1,1,2,2]");
    }

    @Test
    void episodeIsKnownByItsValuesAndFramesNotByItsNumbers() throws IOException {
        create(draft("v2.1", 2, 2, 2).write());
        Draft again = draft("v2.1", 2, 2, 2);
        again.rows.forEach(row -> row.putAll(
                Map.of("index", 40 + (int) row.get("index"), "task_index", 1 - (int) row.get("task_index"))));
        again.tasks.forEach(task -> task.put("task_index", 1 - (int) task.get("task_index")));
        again.rows.get(3).put("action", List.of(3f, 99f));
        NumberedFrames.video(again.video(CAMERA, 2), SIZE, 10, 70, 2);

        append(again.write());

        assertThat(shown(CAMERA)).containsExactly(0, 1, 2, 3, 4, 5, 2, 3, 70, 71);
    }

    @Test
    void episodesJoinedIntoOneVideoAreStillTheSame() throws IOException {
        Draft separate = draft("v2.1", 3, 2);
        create(separate.write());
        Draft joined = draft("v3.0", 3, 2);
        FfmpegCommand.join(List.of(separate.video(CAMERA, 0), separate.video(CAMERA, 1)), joined.video(CAMERA, 0));

        assertThat(append(joined.write())).isZero();
    }

    @Test
    void dayWithNoSoundEpisodeAddsNoRows() throws IOException {
        create(draft("v2.1", 2).write());
        Draft lost = draft("v2.1", 1);
        Path root = lost.write();
        Files.delete(lost.data(0));

        assertThat(run(root, WriteMode.APPEND, Map.of("on_error", "skip"), new RecordedProgress()))
                .isZero();
        assertThat(warningCodes()).containsExactly("EPISODES_SKIPPED");
    }

    @Test
    void anotherRateCameraOrShapeIsRefusedByName() throws IOException {
        create(draft("v2.1", 2).write());

        Draft faster = draft("v2.1", 1);
        faster.info.put("fps", 30);
        assertMismatch(faster, "fps 30", "fps 10");

        Draft twoCameras = draft("v2.1", 1);
        twoCameras.features.put("wrist", Map.of("dtype", "video"));
        twoCameras.record("wrist");
        assertMismatch(twoCameras, "cameras", "wrist");

        Draft wider = draft("v2.1", 1);
        wider.rows.get(0).put("action", List.of(1f, 2f, 3f));
        assertMismatch(wider, "'action'", "shape [3]", "shape [2]");

        Draft larger = draft("v2.1", 1);
        NumberedFrames.video(larger.video(CAMERA, 0), new FrameSize(48, 64), 10, 0, 1);
        assertMismatch(larger, CAMERA, "48x64", "32x32");

        assertThat(values("index")).isEqualTo("[0,1]");
    }

    private void assertMismatch(Draft draft, String... words) {
        assertThatThrownBy(() -> append(draft.write()))
                .hasMessageContainingAll(words)
                .isInstanceOfSatisfying(
                        WindrowException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.SCHEMA_MISMATCH));
    }
}
