package io.windrow.server.review;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.DatasetTestBase;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReviewTest extends DatasetTestBase {
    private JsonNode review(String query) {
        return api.get("/datasets/" + dataset + "/review" + query).json();
    }

    private String rows(String query) {
        return "/versions/" + review(query).at("/rows/id").asString();
    }

    private JsonNode edit(String edits) {
        return api.post("/datasets/" + dataset + "/edits", edits.replace('`', '"'))
                .json();
    }

    @Test
    void galleryShowsEveryEpisodeWholeWhateverTheEditsAndWindows() {
        define("`window_size`: 4, `curation`: {`exclude`: [{`group`: 1}], `trim`: [{`group`: 0, `first`: 1}]}")
                .json();

        JsonNode gallery = api.get(rows("") + "/gallery").json();

        assertThat(gallery.get("keys")).hasToString("[0,1]");
        assertThat(gallery.get("rows")).hasToString("[4,3]");
        assertThat(api.get(rows("") + "/signals?first=4&count=3").json().at("/numbers/2"))
                .hasToString("{\"column\":\"value\",\"lines\":[[4.0,5.0,6.0]]}");
        api.get(rows("") + "/signals?first=5&count=3").problem(404, "NOT_FOUND");
        api.get(rows("") + "/rows/0/picture?column=value").problem(422, "INVALID_REQUEST");
    }

    @Test
    void reportOutlivesEditsAndIsSharedWithAVersionOfTheSameRows() {
        String version = defineAndPin("");
        assertThat(api.get(rows("") + "/gallery").json().get("findings").isNull())
                .isTrue();

        result(api.job(rows("") + "/quality", Map.of()));
        edit("{`exclude`: [{`group`: 1}]}");

        assertThat(api.get(rows("?version=" + version) + "/gallery")
                        .json()
                        .get("findings")
                        .isArray())
                .isTrue();
    }

    @Test
    void versionIsReviewedOnItsOwnSnapshot() throws IOException {
        String version = defineAndPin("");
        importEpisodes("overwrite", 0, 9);

        assertThat(review("?version=" + version).get("current").asBoolean()).isFalse();
        assertThat(api.get(rows("?version=" + version) + "/gallery").json().get("rows"))
                .hasToString("[4,3]");
        assertThat(api.get(rows("") + "/gallery").json().get("rows")).hasToString("[9]");
    }

    @Test
    void keepingMakesNoRevisionAndARefusedEditKeepsNothing() {
        define("").json();

        assertThat(edit("{`keep`: [0, [1]]}").get("revision").asInt()).isEqualTo(1);
        edit("{`clear`: {`keep`: [[0.0]]}}");
        api.post(
                        "/datasets/" + dataset + "/edits",
                        "{\"keep\": [0], \"trim\": [{\"group\": 0, \"first\": 3, \"last\": 1}]}")
                .problem(422, "INVALID_SPEC");

        assertThat(review("").get("kept")).hasToString("[[1]]");
    }

    @Test
    void sampleGroupListsTheAnchorsThatAreLeft() {
        String version = defineAndPin("`anchor_where`: `value <> 1`, `curation`: {`trim`: [{`group`: 1, `first`: 1}]}");

        assertThat(api.get("/versions/" + version + "/samples/0/group").json().get("anchors"))
                .hasToString("[{\"position\":0,\"count\":2,\"stride\":2},{\"position\":3,\"count\":1,\"stride\":1}]");
        assertThat(api.get("/versions/" + version + "/samples/-1/group").json().toString())
                .startsWith("{\"group\":1,\"first\":1,\"rows\":2,\"first_row\":4,\"first_sample\":3,");
    }
}
