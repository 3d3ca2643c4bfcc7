package io.windrow.server.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.windrow.server.ApiClient;
import io.windrow.server.DatasetTestBase;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CurationApiTest extends DatasetTestBase {
    private final String path = "/datasets/" + dataset;

    private ApiClient.Answer edit(String edits, String... headers) {
        return api.post(path + "/edits", edits.replace('`', '"'), headers);
    }

    @Test
    void curatorsWhoEditAtOnceAllKeepTheirEdits() {
        define("").json();

        List<CompletableFuture<JsonNode>> saves = IntStream.range(0, 8)
                .mapToObj(group -> CompletableFuture.supplyAsync(
                        () -> edit("{`exclude`: [{`group`: %d}]}".formatted(group))
                                .json(),
                        task -> new Thread(task).start()))
                .toList();
        saves.forEach(CompletableFuture::join);

        assertThat(api.get(path).json().at("/spec/curation/exclude").findValuesAsString("group"))
                .containsExactlyInAnyOrder("0", "1", "2", "3", "4", "5", "6", "7");
        assertThat(listed(path + "/revisions", "revision")).hasSize(9);
    }

    @Test
    void everySaveIsKeptWithItsAuthorAndCanBeRestored() {
        define("").json();
        edit("{`trim`: [{`group`: 0, `first`: 1}]}", "Windrow-Author", "Zo%C3%AB")
                .json();
        edit("{`trim`: [{`group`: [0], `last`: 1}], `exclude`: [{`group`: 1}]}").json();
        edit("{`trim`: [{`group`: 1, `first`: 2, `last`: 1}]}").problem(422, "INVALID_SPEC");
        assertThat(edit("{`clear`: {`exclude`: [1]}}")
                        .json()
                        .at("/spec/curation")
                        .toString())
                .isEqualTo("{\"trim\":[{\"group\":[0],\"last\":1}]}");

        JsonNode restored = api.post(path + "/revisions/2/restore", null).json();

        JsonNode second = api.get(path + "/revisions").json().at("/items/3");
        assertThat(second.get("author").asString()).isEqualTo("Zoë");
        assertThat(restored.get("spec")).isEqualTo(second.get("spec"));
        assertThat(restored.get("revision").asInt()).isEqualTo(5);
        api.post(path + "/revisions/9/restore", null).problem(404, "NOT_FOUND");
    }

    @Test
    void diffNamesWhatChanged() throws IOException {
        importEpisodes("append", 2, 2);
        String earlier = defineAndPin("");
        importEpisodes("append", 3, 1);
        api.put(path, Map.of("spec", spec("`stride`: 2"))).json();
        edit("{`exclude`: [{`group`: 2}], `trim`: [{`group`: 0, `last`: 1}], `relabel`: [{`group`: 1, `column`: `value`, `value`: 9}]}")
                .json();

        JsonNode diff = result(api.job("/versions/" + pin() + "/diff", Map.of("from", earlier)))
                .get("diff");

        assertThat(diff.get("spec").findValuesAsString("field")).containsExactly("stride", "sources");
        assertThat(diff.get("samples").toString()).isEqualTo("{\"from\":9,\"to\":4}");
        assertThat(diff.get("groups")).isEqualTo(ApiClient.JSON.readTree("""
                {"added": [3], "removed": [2], "trimmed": [{"group": 0, "from": [0, 3], "to": [0, 1]}],
                 "relabelled": [{"group": 1, "from": [], "to": [{"group": 1, "column": "value", "value": 9}]}]}"""));
        assertThat(diff.at("/statistics/value/mean/0").asDouble())
                .isCloseTo((28.0 / 6 - 22.0 / 9) / Math.sqrt(92.0 / 9 - 484.0 / 81), within(1e-9));
    }
}
