package io.windrow.server.versions;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ApiClient;
import io.windrow.server.DatasetTestBase;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MixtureTest extends DatasetTestBase {
    private final String mixture = fresh("mixture");

    private ApiClient.Answer mix(String first, String second, String more) {
        String spec =
                "{`parts`: [{`version`: `%s`, `name`: `a`, `rename`: {`value`: `x`}}, {`version`: `%s`, `name`: `b`, `rename`: {`value`: `x`}}]%s}";
        return api.post(
                "/datasets",
                "{`name`: `%s`, `kind`: `mixture`, `spec`: %s}"
                        .formatted(mixture, spec.formatted(first, second, more))
                        .replace('`', '"'));
    }

    private String pinWith(String fields) {
        api.put("/datasets/" + dataset, Map.of("spec", spec(fields))).json();
        return pin();
    }

    @Test
    void partsKeepTheirOwnPaddingAndLabelsAndCannotBeDeleted() throws IOException {
        String windows = "`frame_offsets`: {`value`: [0, 1]}, `boundary`: `pad`";
        String first = defineAndPin(windows);
        importEpisodes("overwrite", 5, 2);
        String second = pinWith(
                windows
                        + ", `pad_values`: {`value`: -1}, `curation`: {`relabel`: [{`group`: 5, `column`: `value`, `value`: 50, `first`: 1}]}");
        mix(first, second, "").json();
        String path = "/versions/"
                + result(api.job("/datasets/" + mixture + "/versions", Map.of()))
                        .get("version")
                        .asString();

        ApiClient.Answer batch = api.post(path + "/batch", Map.of("indices", List.of(8, 0, 7, 6)));

        assertThat(column(batch, "_dataset_name")).isEqualTo("[b, a, b, a]");
        assertThat(column(batch, "x")).isEqualTo("[[50,-1], [0,1], [0,50], [6,6]]");
        assertThat(column(batch, "x_is_pad")).isEqualTo("[[false,true], [false,false], [false,false], [false,true]]");
        assertThat(column(api.get(path + "/groups"), "_first_sample")).isEqualTo("[0, 4, 7]");
        assertThat(result(api.job(path + "/stats", Map.of()))
                        .at("/columns/x/max")
                        .toString())
                .isEqualTo("[50.0]");
        api.delete("/versions/" + second).problem(409, "IN_USE");
        assertThat(api.delete("/datasets/" + mixture).status()).isEqualTo(204);
        assertThat(api.delete("/versions/" + second).status()).isEqualTo(204);
    }

    @Test
    void partsWhoseSchemasDifferAreRefusedByName() {
        String first = defineAndPin("");
        String second = pinWith("`frame_offsets`: {`value`: [0, 1]}");

        assertThat(mix(first, second, "")
                        .problem(422, "INVALID_SPEC")
                        .get("detail")
                        .asString())
                .contains("'x'", "INT [1]", "in 'a'", "INT [2]", "in 'b'");
        assertThat(mix(first, "nothing", "")
                        .problem(422, "INVALID_SPEC")
                        .at("/errors/0/pointer")
                        .asString())
                .isEqualTo("/spec/parts/1/version");
        api.get("/datasets/" + mixture).problem(404, "NOT_FOUND");
    }
}
