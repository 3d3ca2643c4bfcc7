package io.windrow.engine.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.media.FrameSize;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EpisodeTest {
    @Test
    void everyEpisodeLiftsItsItemAndLeavesItInTheBin() {
        for (int number = 0; number < 100; number++) {
            Episode episode = new Episode(number);
            List<Vector> path = episode.steps().stream()
                    .map(step -> episode.bin().localPoint(step.item().pose().origin()))
                    .toList();
            assertThat(path.get(0).length()).isGreaterThan(Workcell.BIN_SIDE);
            assertThat(path).anyMatch(place -> place.z() > 0.1);
            assertThat(path.get(path.size() - 1).length()).isLessThan(Workcell.ITEM_SIZE);
        }
    }

    @Test
    void episodesDifferFromEachOtherAndNotBetweenRuns() {
        assertThat(new Episode(3).steps()).isEqualTo(new Episode(3).steps());
        assertThat(IntStream.range(0, 12)
                        .map(number -> new Episode(number).steps().size())
                        .distinct())
                .hasSizeGreaterThan(6);
    }

    @Test
    void theWristCameraSeesTheItemThatTheStateSaysItHolds() {
        Episode episode = new Episode(0);
        Episode.Step carrying = episode.steps().stream()
                .filter(step -> step.item().pose().origin().z() > 0.1)
                .findFirst()
                .orElseThrow();
        assertThat(redShare(episode, carrying)).isGreaterThan(0.08);
        assertThat(redShare(episode, episode.steps().get(0))).isLessThan(0.04);
    }

    private static double redShare(Episode episode, Episode.Step step) {
        List<Solid> solids = new ArrayList<>(episode.solids(step));
        Shadows shadows = new Shadows(solids);
        solids.addAll(Workcell.ROOM);
        byte[] rgb = Picture.draw(solids, shadows, new Arm(step.state()).wristCamera(), new FrameSize(48, 64));
        return IntStream.range(0, rgb.length / 3)
                .map(pixel -> (rgb[3 * pixel] & 0xFF) > 3 * (rgb[3 * pixel + 1] & 0xFF) ? 1 : 0)
                .average()
                .orElseThrow();
    }
}
