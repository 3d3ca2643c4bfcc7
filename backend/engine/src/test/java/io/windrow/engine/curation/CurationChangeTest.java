package io.windrow.engine.curation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CurationChangeTest {
    private static final CurationChange.Cleared NOTHING =
            new CurationChange.Cleared(List.of(), List.of(), List.of(), List.of());

    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace('`', '"'));
    }

    @Test
    void trimReplacesItsGroupsEarlierOneAndRelabelIsAdded() {
        JsonNode spec = json(
                "{`stride`: null, `curation`: {`trim`: [{`group`: 3, `first`: 1}, {`group`: 4, `last`: 9}], `relabel`: [{`group`: 3, `column`: `a`, `value`: 1}]}, `fps`: 30}");
        Curation added = Curation.read(json(
                "{`trim`: [{`group`: [3.0], `last`: 5}], `relabel`: [{`group`: 3, `column`: `a`, `value`: null}]}"));
        assertThat(new CurationChange(added, NOTHING).applyTo(spec))
                .hasToString(json("""
{`stride`: null, `curation`: {`trim`: [{`group`: 4, `last`: 9}, {`group`: [3.0], `last`: 5}],
`relabel`: [{`group`: 3, `column`: `a`, `value`: 1}, {`group`: 3, `column`: `a`, `value`: null}]}, `fps`: 30}""").toString());
    }

    @Test
    void clearingTheLastEditRemovesCuration() {
        CurationChange change = new CurationChange(
                Curation.NONE, new CurationChange.Cleared(List.of(json("[`a`]")), List.of(), List.of(), List.of()));
        assertThat(change.applyTo(json("{`curation`: {`exclude`: [{`group`: `a`}]}, `fps`: 30}")))
                .isEqualTo(json("{`fps`: 30}"));
    }

    @Test
    void changeOfNothingLeavesTheSpecAsItWasWritten() {
        JsonNode spec = json("{`curation`: {`exclude`: [{`reason`: null, `group`: 1}]}}");
        assertThat(new CurationChange(Curation.NONE, NOTHING).applyTo(spec)).isEqualTo(spec);
    }
}
