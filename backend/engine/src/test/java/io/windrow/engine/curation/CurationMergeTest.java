package io.windrow.engine.curation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.curation.CurationMerge.OnConflict;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CurationMergeTest {
    private static final String NOTHING = "{}";
    private static final String WAVE = "{column: 'task', value: 'Wave', last: 9}";
    private static final String REST = "{column: 'task', value: 'Rest', first: 10}";
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(
                    tools.jackson.core.json.JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    tools.jackson.core.json.JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
            .build();

    private JsonNode spec = JSON.readTree(NOTHING);
    private final List<JsonNode> kept = new ArrayList<>();

    private static GroupChange change(int group, String from, String to) {
        return new GroupChange(
                JSON.readTree("" + group),
                JSON.readValue(from, GroupEdits.class),
                JSON.readValue(to, GroupEdits.class));
    }

    private void apply(OnConflict onConflict, GroupChange... changes) {
        CurationMerge.Outcome outcome =
                CurationMerge.of(Curation.read(spec.path("curation")), kept, List.of(changes), onConflict);
        spec = JSON.readTree(outcome.change().applyTo(spec).toString());
        kept.removeAll(outcome.unmarked());
        kept.addAll(outcome.marked());
    }

    private void apply(String from, String to) {
        apply(OnConflict.FAIL, change(3, from, to));
    }

    private void assertEdits(String sort, String expected) {
        assertThat(spec.path("curation").path(sort)).isEqualTo(JSON.readTree(expected.replace("{", "{group: 3, ")));
    }

    @Test
    void separatePartsMergeAndAnUndoTakesBackOnlyItsOwn() {
        String first = "{trim: {first: 5}, relabel: [%s]}".formatted(WAVE);
        apply(NOTHING, first);
        apply(NOTHING, "{keep: true, trim: {last: 40}, relabel: [%s]}".formatted(REST));
        assertEdits("trim", "[{first: 5, last: 40}]");
        assertEdits("relabel", "[%s, %s]".formatted(REST, WAVE));

        apply(first, NOTHING);
        assertEdits("trim", "[{last: 40}]");
        assertEdits("relabel", "[%s]".formatted(REST));
        assertThat(kept).hasSize(1);
    }

    @Test
    void aChangeThatIsSentTwiceCountsOnce() {
        String all = "{exclude: {reason: 'Dark'}, trim: {first: 5}, relabel: [{column: 'x', value: 1.0}]}";
        apply(NOTHING, all);
        JsonNode once = spec;
        apply(NOTHING, all.replace("1.0", "1"));
        assertThat(spec).isEqualTo(once);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {exclude: {reason: 'Dark'}}                   | {keep: true}                         | excluded it for 'Dark'
        {keep: true}                                  | {exclude: {}}                        | kept it
        {trim: {first: 5}}                            | {trim: {first: 7}}                   | trimmed it to the rows from 5
        {trim: {first: 30}}                           | {trim: {last: 20}}                   | trimmed it to the rows from 30
        {relabel: [{column: 'x', value: 1, last: 9}]} | {relabel: [{column: 'x', value: 2}]} | set its x to 1 up to 9
        """)
    void aConflictRefusesEverythingUntilTheCuratorChooses(String theirs, String mine, String told) {
        apply(NOTHING, theirs);
        JsonNode before = spec;
        GroupChange conflicting = change(3, NOTHING, mine);

        assertThatThrownBy(() -> apply(OnConflict.FAIL, change(4, NOTHING, "{keep: true}"), conflicting))
                .hasMessageContaining("Episode 3: someone else has " + told + ".");
        apply(OnConflict.THEIRS, change(4, NOTHING, "{keep: true}"), conflicting);
        // Their relabel is last, so it still decides its rows.
        assertThat(before.path("curation").properties())
                .allSatisfy(sort -> assertThat(spec.path("curation").path(sort.getKey()))
                        .endsWith(sort.getValue().get(0)));
        assertThat(kept).contains(JSON.readTree("4"));

        spec = before;
        apply(OnConflict.MINE, conflicting);
        assertThat(spec).isNotEqualTo(before);
    }

    @Test
    void whoeverWinsAnOverlapComesLast() {
        apply(NOTHING, "{relabel: [%s]}".formatted(WAVE));
        String whole = "{column: 'task', value: 'All'}";
        GroupChange mine = change(3, NOTHING, "{relabel: [%s]}".formatted(whole));
        JsonNode before = spec;

        apply(OnConflict.THEIRS, mine);
        assertEdits("relabel", "[%s, %s]".formatted(whole, WAVE));
        spec = before;
        apply(OnConflict.MINE, mine);
        assertEdits("relabel", "[%s, %s]".formatted(WAVE, whole));
    }
}
