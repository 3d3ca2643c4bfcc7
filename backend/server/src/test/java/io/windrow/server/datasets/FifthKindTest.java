package io.windrow.server.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ApiClient;
import io.windrow.server.DatasetTestBase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A kind that the product has never heard of needs only its own package and one registration. */
class FifthKindTest extends DatasetTestBase {

    private static final String SPEC = "`query`: {`where`: `value <> 1`}, `column`: `value`, `distance`: 2";

    private String pinPairs() {
        api.post("/datasets", Map.of("name", dataset, "kind", "pairs", "spec", spec(SPEC)))
                .json();
        return pin();
    }

    private static ApiClient.Answer preview(JsonNode spec) {
        return api.post("/previews", Map.of("kind", "pairs", "spec", spec));
    }

    @Test
    void isListedAndDescribed() {
        assertThat(listed("/kinds", "name")).containsExactly("windows", "sequences", "temporal", "mixture", "pairs");
        JsonNode schemas = api.getFromRoot("/v3/api-docs").json().at("/components/schemas");
        assertThat(schemas.at("/DatasetSpec/anyOf").toString()).contains("PairsSpec");
        assertThat(schemas.at("/PairsSpec/required")).hasToString("[\"column\",\"query\"]");
        assertThat(schemas.at("/PairsSpec/properties/distance/minimum").asInt()).isOne();
    }

    @Test
    void isPreviewedWithItsDefaultsAndRefusedWithEveryFault() {
        JsonNode version = preview(spec("`column`: `value`")).json();
        assertThat(version.at("/spec/distance").asInt()).isOne();
        assertThat(version.get("capabilities")).isEmpty();
        assertThat(api.get("/versions/" + version.get("id").asString() + "/samples/-1")
                        .json())
                .hasToString("{\"_sample_index\":5,\"now\":5,\"later\":6}");
        assertThat(preview(spec("`column`: `valeu`, `distance`: 0"))
                        .problem(422, "INVALID_SPEC")
                        .findValuesAsString("pointer"))
                .containsExactlyInAnyOrder("/spec/column", "/spec/distance");
        preview(spec("`column`: `value`, `far`: 2")).problem(400, "UNKNOWN_FIELD");
    }

    @Test
    void isPinnedServedAndRefusesWhatItDoesNotOffer() throws IOException {
        String version = "/versions/" + pinPairs();
        importEpisodes("overwrite", 5, 2);
        ApiClient.Answer batch = api.post(version + "/batch", Map.of("indices", List.of(0, 1, 2, 3)));
        assertThat(column(batch, "now")).isEqualTo("[0, 2, 3, 4]");
        assertThat(column(batch, "later")).isEqualTo("[3, 4, 5, 6]");
        assertThat(result(api.job(version + "/stats", Map.of())).at("/columns/later/mean"))
                .hasToString("[4.5]");
        assertThat(api.post(version + "/lookup", Map.of("keys", List.of(Map.of("value", 0))))
                        .problem(422, "INVALID_REQUEST")
                        .get("detail")
                        .asString())
                .contains("pairs", "'lookup'");
        api.get("/datasets/" + dataset + "/review").problem(422, "INVALID_REQUEST");
    }

    @Test
    void isRunAndResumed() throws IOException {
        String version = pinPairs();
        String run = "/runs/"
                + api.post("/runs", Map.of("version", version, "batch_size", 1, "seed", 7, "epochs", 2))
                        .json()
                        .get("id")
                        .asString();
        List<String> epoch = steps(run, 0, 4);
        assertThat(epoch).containsExactlyInAnyOrder("[0]", "[2]", "[3]", "[4]");
        String checkpoint = api.post(run + "/checkpoints", Map.of("step", 2))
                .json()
                .get("id")
                .asString();
        JsonNode resumed = api.post(
                        "/runs",
                        Map.of(
                                "version",
                                version,
                                "batch_size",
                                1,
                                "seed",
                                7,
                                "epochs",
                                2,
                                "from_checkpoint",
                                checkpoint))
                .json();
        assertThat(steps("/runs/" + resumed.get("id").asString(), 0, 4)).isEqualTo(steps(run, 2, 6));
    }

    private static List<String> steps(String run, int first, int end) throws IOException {
        List<String> values = new ArrayList<>();
        for (int step = first; step < end; step++) {
            values.add(column(api.get(run + "/batches/" + step), "now"));
        }
        return values;
    }

    @Test
    void isExported() throws IOException {
        JsonNode files = result(api.job("/versions/" + pinPairs() + "/exports", Map.of("format", "arrow_stream")))
                .get("files");
        ApiClient.Answer file = api.getFromRoot(files.at("/0/url").asString());
        assertThat(column(file, "now")).isEqualTo("[0, 2, 3, 4]");
        assertThat(column(file, "later")).isEqualTo("[3, 4, 5, 6]");
    }
}
