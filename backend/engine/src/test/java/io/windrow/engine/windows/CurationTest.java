package io.windrow.engine.windows;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.batch.ArrowRows;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.job.RecordedProgress;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.VersionTestBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CurationTest extends VersionTestBase {
    private static final String EDITS = """
            `curation`: {`exclude`: [{`group`: 1, `reason`: `dropped it`}], `trim`: [{`group`: 0, `first`: 11, `last`: 13}],
            `relabel`: [{`group`: 2, `column`: `task`, `value`: `a`}, {`group`: 2, `column`: `task`, `value`: `b`, `first`: 11, `last`: 11},
                        {`group`: 0, `column`: `value`, `value`: -1, `first`: 13}]}""";

    @BeforeEach
    void createEpisodes() throws Exception {
        List<GenericRow> rows = new ArrayList<>();
        int[] lengths = {5, 2, 3};
        for (int episode = 0; episode < lengths.length; episode++) {
            for (int frame = 0; frame < lengths[episode]; frame++) {
                rows.add(row(episode, 10 + frame, rows.size(), "pick"));
            }
        }
        other.create(TABLE, keyed().column("value", DataTypes.INT()).column("task", DataTypes.STRING()), rows);
    }

    @Test
    void windowsPaddingAndStrideSeeOnlyWhatIsLeft() {
        ArrowRows rows = rows(
                pin(EDITS + ", `frame_offsets`: {`value`: [-1, 1], `task`: [0, 1]}, `boundary`: `pad`, `stride`: 2"));

        assertThat(rows.text("frame_index")).isEqualTo("[11, 13, 10, 12]");
        assertThat(rows.text("value")).isEqualTo("[[1, 2], [2, -1], [7, 8], [8, 9]]");
        assertThat(rows.text("value_is_pad")).isEqualTo("[[true, false], [false, true], [true, false], [false, true]]");
        assertThat(rows.text("task")).isEqualTo("[[pick, pick], [pick, pick], [a, b], [a, a]]");
    }

    @Test
    void filtersSeeStoredValuesAndLookupsSeeEditedOnes() {
        Manifest version = pin(EDITS + ", `anchor_where`: `task = 'pick' AND value > 2`");

        assertThat(rows(version).text("value")).isEqualTo("[[-1], [7], [8], [9]]");
        assertThat(lookup(version, "[{`value`: 8}]", "task").text("task")).isEqualTo("[b]");
        assertFails(() -> lookup(version, "[{`value`: 5}]"), ErrorCode.NOT_FOUND, "value=5");
        assertFails(() -> lookup(version, "[{`value`: 4}]"), ErrorCode.NOT_FOUND, "value=4");
    }

    @Test
    void fingerprintIgnoresReasonsAndTheOrderOfGroups() {
        String one = pin("`curation`: {`exclude`: [{`group`: 2, `reason`: `late`}, {`group`: [1.0]}]}")
                .fingerprint();

        assertThat(pin("`curation`: {`exclude`: [{`group`: 1}, {`group`: 2}]}").fingerprint())
                .isEqualTo(one);
        assertThat(pin("`curation`: {`exclude`: []}").fingerprint())
                .isEqualTo(pin("").fingerprint())
                .isNotEqualTo(one);
    }

    @Test
    void editThatFindsNothingIsAWarning() {
        RecordedProgress progress = new RecordedProgress();
        JsonNode spec = spec("`curation`: {`exclude`: [{`group`: 7}], `trim`: [{`group`: 1, `first`: 50}]}");

        assertThat(engine.draft("windows", spec).index(progress).numSamples()).isEqualTo(8);
        assertThat(String.join(" ", progress.warnings()))
                .contains("TRIM_LEAVES_NOTHING", "EDIT_WITHOUT_GROUP: The query has no group 7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            `curation`: {`relabel`: [{`group`: 0, `column`: `tsak`, `value`: 1}]} | tsak
            `curation`: {`relabel`: [{`group`: 0, `column`: `frame_index`, `value`: 1}]} | no key
            `curation`: {`relabel`: [{`group`: 0, `column`: `value`, `value`: 1.5}]} | relabel[0].value is 1.5
            `curation`: {`relabel`: [{`group`: 0, `column`: `value`}]} | value is missing
            `curation`: {`trim`: [{`group`: 0, `first`: 5, `last`: 4}]} | first is 5, after last
            `curation`: {`exclude`: [{`group`: `one`}]} | episode_index
            `curation`: {`exclude`: [{`group`: [1, 2]}]} | a group's key
            `splits`: {`fractions`: {`a`: 0.5, `b`: 0.4}} | add up to 0.9
            `splits`: {`fractions`: {`a`: 1}}, `split`: `b` | one of a
            `split`: `b` | no splits
            """)
    void wrongEditIsRefusedByName(String fields, String words) {
        assertFails(() -> pin(fields), ErrorCode.INVALID_SPEC, words);
    }

    @Test
    void splitsShareOutWholeGroupsAndExcludingOneMovesNoOther() throws Exception {
        other.overwrite(
                TABLE,
                IntStream.range(0, 2000).mapToObj(i -> row(i / 2, i % 2, i, "")).toList());
        String splits = "`splits`: {`seed`: 3, `fractions`: {`val`: 0.2, `none`: 0, `train`: 0.8}}";
        Manifest val = pin(splits + ", `split`: `val`");
        List<Object> groups = rows(val).rows().stream()
                .map(row -> row.get("episode_index"))
                .distinct()
                .toList();

        assertThat(val.splits())
                .isEqualTo(Map.of("none", 0L, "train", 2000 - val.numSamples(), "val", val.numSamples()))
                .isEqualTo(pin(splits).splits());
        assertThat(groups.size()).isBetween(160, 240).isEqualTo((int) val.numSamples() / 2);
        assertThat(groups.subList(0, 6))
                .as("Stored versions depend on the hash")
                .containsExactly(2, 4, 7, 12, 13, 19);
        Manifest fewer =
                pin(splits + ", `split`: `val`, `curation`: {`exclude`: [{`group`: %s}]}".formatted(groups.get(0)));
        assertThat(rows(fewer).rows().stream()
                        .map(row -> row.get("episode_index"))
                        .distinct())
                .isEqualTo(groups.subList(1, groups.size()));
    }
}
