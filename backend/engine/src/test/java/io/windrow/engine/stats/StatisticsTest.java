package io.windrow.engine.stats;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.version.VersionTestBase;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

class StatisticsTest extends VersionTestBase {
    private Map<String, ColumnSummary> statistics(String fields) {
        return engine.statistics().of(engine.open(pin(fields))::rows, Progress.NONE);
    }

    @Test
    void eachRowCountsOnceWithoutPaddingNullsOrNans() throws Exception {
        other.create(
                TABLE,
                keyed().column("x", DataTypes.ARRAY(DataTypes.DOUBLE()))
                        .column("done", DataTypes.BOOLEAN())
                        .column("task", DataTypes.STRING()),
                List.of(
                        row(0, 0, List.of(1e9 + 1, Double.NaN), false, "a"),
                        row(0, 1, Arrays.asList(1e9 + 3, 5.0, null), false, "a"),
                        row(0, 2, null, null, "a"),
                        row(1, 0, List.of(1e9 + 8), true, "a"),
                        row(2, 0, List.of(0.0, 0.0), true, "a")));

        Map<String, ColumnSummary> all = statistics(
                "`query`: {`where`: `episode_index < 2`}, `window_size`: 4, `boundary`: `pad`, `stride`: 2, `null_values`: {`done`: true}");

        assertThat(all).containsOnlyKeys("episode_index", "frame_index", "x", "done");
        ColumnSummary x = all.get("x");
        assertThat(x.count()).isEqualTo(3);
        assertThat(x.min()).containsExactly(1e9 + 1, 5.0, null);
        assertThat(x.max()).containsExactly(1e9 + 8, 5.0, null);
        assertThat(x.mean()).containsExactly(1e9 + 4, 5.0, null);
        assertThat(x.std().get(0)).isCloseTo(Math.sqrt(26.0 / 3), within(1e-9));
        assertThat(x.q50()).containsExactly(1e9 + 3, 5.0, null);
        assertThat(x.q90().get(0)).isCloseTo(1e9 + 7, within(1e-6));
        assertThat(all.get("done").mean().get(0)).isCloseTo(1.0 / 3, within(1e-12));
    }

    @Test
    void quantilesAreExactThroughTheScratchFileAndCloseFromASample() throws Exception {
        int rows = 40_001;
        int width = 64;
        List<Integer> values = new ArrayList<>(IntStream.range(0, rows).boxed().toList());
        Collections.shuffle(values, new Random(3));
        other.create(
                TABLE,
                keyed().column("x", DataTypes.ARRAY(DataTypes.INT()), "windrow:shape=" + width),
                IntStream.range(0, rows)
                        .mapToObj(i -> row(
                                i / 1000,
                                i % 1000,
                                new GenericArray(IntStream.range(0, width)
                                        .map(d -> values.get(i) + d)
                                        .toArray())))
                        .toList());

        ColumnSummary exact = statistics("").get("x");
        ColumnSummary sampled = new Statistics(
                        engine.columns(), new CacheFolder(folder.resolve("scratch"), 1), frames, 10_000)
                .of(engine.open(pin(""))::rows, Progress.NONE)
                .get("x");

        assertThat(exact.q01())
                .isEqualTo(IntStream.range(0, width).mapToObj(d -> 400.0 + d).toList());
        assertThat(exact.q99().get(63)).isEqualTo(39_663);
        assertThat(sampled.mean()).isEqualTo(exact.mean());
        assertThat(sampled.q50().get(0)).isNotEqualTo(20_000).isCloseTo(20_000, within(0.0163 * rows));
    }

    @Test
    void cameraGivesEachChannelOfThePixelsServed() throws Exception {
        FrameSize size = new FrameSize(1, 3);
        byte[] pixels = {0, 51, -1, -1, 51, -1, 9, 9, 9};
        other.create(
                TABLE,
                keyed().column("camera", DataTypes.BLOB(), "windrow:image"),
                List.of(row(0, 0, Blob.fromData(Pictures.png(ByteBuffer.wrap(pixels), size))), row(0, 1, null)));

        ColumnSummary camera =
                statistics("`images`: {`camera`: {`crop`: [0, 0, 1, 2]}}").get("camera");

        assertThat(camera.count()).isEqualTo(1);
        assertThat(camera.mean()).containsExactly(0.5, 0.2, 1.0);
        assertThat(camera.std()).containsExactly(0.5, 0.0, 0.0);
        assertThat(camera.q10()).containsExactly(0.1, 0.2, 1.0);
    }
}
