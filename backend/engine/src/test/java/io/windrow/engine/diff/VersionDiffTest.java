package io.windrow.engine.diff;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Group;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.Samples;
import io.windrow.engine.version.VersionTestBase;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class VersionDiffTest extends VersionTestBase {
    private VersionDiff.Side side(String fields) {
        Manifest version = pin(fields);
        Samples samples = engine.open(version);
        return new VersionDiff.Side(
                version.spec(),
                version.numSamples(),
                Group.list(samples.groups(), engine.columns()),
                engine.statistics().of(samples::rows, Progress.NONE));
    }

    private static void assertJson(Object actual, String expected) {
        assertThat(json(JsonMapper.shared().writeValueAsString(actual))).isEqualTo(json(expected));
    }

    /** Each episode has the same frames, and x is the episode's number. */
    private void write(int episodes, int... frameNumbers) throws Exception {
        other.create(
                TABLE,
                keyed().column("x", DataTypes.DOUBLE())
                        .column("gain", DataTypes.DOUBLE())
                        .column("task", DataTypes.STRING()),
                IntStream.range(0, episodes)
                        .boxed()
                        .flatMap(episode -> IntStream.of(frameNumbers)
                                .mapToObj(frame -> row(episode, frame, (double) episode, 1.0, "pick")))
                        .toList());
    }

    @Test
    void editsAreReportedByGroupAndOtherChangesByField() throws Exception {
        write(4, 10, 11, 12, 13);
        VersionDiff.Side before = side("`curation`: {`exclude`: [{`group`: 0}]}");
        VersionDiff.Side after = side("""
    `stride`: 2,
    `curation`: {`exclude`: [{`group`: 3}], `trim`: [{`group`: 1, `first`: 11}],
                 `relabel`: [{`group`: 2, `column`: `task`, `value`: `place`}]}""");

        VersionDiff diff = VersionDiff.between(before, after);

        assertThat(diff.samples()).isEqualTo(new VersionDiff.CountChange(12, 6));
        assertThat(diff.rows()).isEqualTo(new VersionDiff.CountChange(12, 11));
        assertJson(diff.groups(), """
    {`added`: [0], `removed`: [3], `trimmed`: [{`group`: 1, `from`: [10, 13], `to`: [11, 13]}],
     `relabelled`: [{`group`: 2, `from`: [], `to`: [{`group`: 2, `column`: `task`, `value`: `place`}]}]}""");
        assertJson(diff.spec(), "[{`field`: `stride`, `from`: 1, `to`: 2}]");
        VersionDiff none = VersionDiff.between(after, after);
        assertThat(none.spec()).isEmpty();
        assertJson(none.groups(), "{`added`: [], `removed`: [], `trimmed`: [], `relabelled`: []}");
    }

    @Test
    void shiftIsMeasuredInTheEarlierVersionsStandardDeviations() throws Exception {
        write(5, 0, 1);
        VersionDiff.Side all = side("`columns`: [`x`, `gain`]");
        VersionDiff.Side last = side("`query`: {`where`: `x >= 3`}");

        Map<String, VersionDiff.Shift> shifts = VersionDiff.between(all, last).statistics();

        // From 0 to 4, with mean 2 and variance 2, to 3 and 4.
        assertThat(shifts.get("x").mean().get(0)).isCloseTo(1.5 / Math.sqrt(2), within(1e-9));
        assertThat(shifts.get("x").std().get(0)).isCloseTo(0.5 / Math.sqrt(2), within(1e-9));
        assertJson(shifts.get("gain"), "{`mean`: [null], `std`: [null]}");
        assertThat(VersionDiff.between(side("`columns`: [`x`]"), last).statistics())
                .containsKey("x")
                .doesNotContainKey("gain");
    }

    @Test
    void stretchesOfAGroupThatGapsSplitCountAsOneGroup() throws Exception {
        write(2, 0, 1, 5, 6);

        VersionDiff diff = VersionDiff.between(
                side("`gaps`: `ignore`"), side("`gaps`: `split`, `curation`: {`trim`: [{`group`: 1, `last`: 5}]}"));

        assertJson(
                diff.groups(),
                "{`added`: [], `removed`: [], `trimmed`: [{`group`: 1, `from`: [0, 6], `to`: [0, 5]}], `relabelled`: []}");
        assertThat(diff.rows()).isEqualTo(new VersionDiff.CountChange(8, 7));
    }
}
