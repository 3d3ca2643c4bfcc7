package io.windrow.engine.search;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.job.Progress;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.VersionTestBase;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

class SearchTest extends VersionTestBase {
    private Search.Result find(Manifest version, List<Double> query, int k, String where, boolean exact) {
        return engine.search()
                .find(engine.open(version), new Search.Request("x", List.of(query), List.of(), k, where, exact));
    }

    private static List<Long> rowIds(Search.Result result) {
        return result.hits().get(0).stream().map(Search.Hit::rowId).toList();
    }

    @Test
    void exactSearchSkipsWhatIsNullCuratedAwayOrFilteredOut() throws Exception {
        other.create(
                TABLE,
                keyed().column("x", DataTypes.ARRAY(DataTypes.FLOAT())),
                List.of(
                        row(0, 0, null),
                        row(0, 1, List.of(3f, 4f)),
                        row(0, 2, List.of(0f, Float.NaN)),
                        row(1, 0, List.of(0f, 0f)),
                        row(2, 0, List.of(0f, 1f))));
        Manifest version = pin("`curation`: {`exclude`: [{`group`: 1}]}");
        List<Double> origin = List.of(0.0, 0.0);

        assertThat(find(version, origin, 9, null, false).hits().get(0).toString())
                .isEqualTo(
                        "[Hit[rowId=4, keys={\"episode_index\":2,\"frame_index\":0}, distance=1.0, row=3], Hit[rowId=1, keys={\"episode_index\":0,\"frame_index\":1}, distance=5.0, row=1]]");
        assertThat(rowIds(find(version, origin, 1, "episode_index = 0", false))).containsExactly(1L);
        assertFails(() -> find(version, List.of(1.0), 1, null, false), ErrorCode.INVALID_REQUEST, "2 finite numbers");
        assertFails(() -> find(version, origin, 1, "nope = 1", false), ErrorCode.INVALID_REQUEST, "'nope'");
    }

    @Test
    void indexFindsWhatExactSearchFindsAndOutlivesARestart() throws Exception {
        Random random = new Random(1);
        restart(new CacheFolder(folder.resolve("kept"), 1 << 30), SETTINGS);
        indexed(5000, i -> i % 50 == 0 ? null : random.doubles(6).boxed().toList());
        restart(new CacheFolder(folder.resolve("kept"), 1 << 30), SETTINGS);
        Manifest otherWindows = pin("`window_size`: 3");

        int agreed = 0;
        for (int i = 0; i < 40; i++) {
            List<Double> query = random.doubles(6).boxed().toList();
            String where = i % 2 == 0 ? null : "episode_index < 20";
            Search.Result approximate = find(otherWindows, query, 10, where, false);
            assertThat(approximate.exact()).isFalse();
            agreed += (int) rowIds(approximate).stream()
                    .filter(rowIds(find(otherWindows, query, 10, where, true))::contains)
                    .count();
        }
        assertThat(agreed).isGreaterThan(390);
    }

    private Manifest indexed(int rows, IntFunction<List<Double>> vectors) throws Exception {
        other.create(
                TABLE,
                keyed().column("x", DataTypes.ARRAY(DataTypes.DOUBLE())),
                IntStream.range(0, rows)
                        .mapToObj(i -> row(i / 100, i % 100, vectors.apply(i)))
                        .toList());
        Manifest version = pin("");
        engine.search().index(engine.open(version), "x", Progress.NONE);
        return version;
    }

    private void assertIndexIsExact(Manifest version, List<Double> query, int k, String where) {
        Search.Result found = find(version, query, k, where, false);
        assertThat(found.exact()).isFalse();
        assertThat(rowIds(found)).hasSize(k).isEqualTo(rowIds(find(version, query, k, where, true)));
    }

    @Test
    void indexFindsRowsAmongManyEqualOnesAndBeyondThoseThatAFilterRefuses() throws Exception {
        List<Double> resting = List.of(0.0, 0.0);
        Manifest version = indexed(20_000, i -> i % 2 == 0 ? resting : List.of(i / 100.0, Math.sin(i)));

        for (List<Double> query : List.of(resting, List.of(0.5, 0.5), List.of(77.0, 0.0), List.of(300.0, 0.0))) {
            assertIndexIsExact(version, query, 10, null);
            assertIndexIsExact(version, query, 500, null);
            assertIndexIsExact(version, query, 10, "episode_index >= 180");
            assertIndexIsExact(version, query, 10, "frame_index < 7");
        }
    }

    @Test
    void indexOfOneVectorFindsIt() throws Exception {
        assertIndexIsExact(indexed(30, i -> i == 7 ? List.of(1.0) : null), List.of(5.0), 1, null);
    }
}
