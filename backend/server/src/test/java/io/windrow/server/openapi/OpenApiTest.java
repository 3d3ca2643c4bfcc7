package io.windrow.server.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ServerTest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class OpenApiTest extends ServerTest {
    private static final Path COMMITTED = Path.of("../../docs/openapi.json");

    private final JsonNode served = api.getFromRoot("/v3/api-docs").json();

    @Test
    void committedDocumentIsTheOneServed() throws IOException {
        // Only the tests register the kind "pairs".
        served.withObject("/components/schemas").remove("PairsSpec");
        served.withArray("/components/schemas/DatasetSpec/anyOf")
                .removeIf(kind -> kind.toString().contains("PairsSpec"));
        String current = served.toPrettyString() + "\n";
        if (Boolean.getBoolean("openapi.write")) {
            Files.writeString(COMMITTED, current);
        }
        assertThat(COMMITTED)
                .as("Rewrite a stale document with: make openapi")
                .usingCharset(StandardCharsets.UTF_8)
                .hasContent(current);
    }

    @Test
    void fieldsAreRequiredUnlessNullable() {
        JsonNode job = served.at("/components/schemas/Job");

        assertThat(job.path("required").values().stream().map(JsonNode::asString))
                .contains("id", "created_at", "cancel_requested")
                .doesNotContain("error", "finished_at");
        assertThat(job.at("/properties/finished_at/type")).hasToString("[\"string\",\"null\"]");
        assertThat(job.at("/properties/state/enum/0").asString()).isEqualTo("queued");
    }

    @Test
    void everyOperationHasItsOwnIdAndDescribesItsFailures() {
        var operations = served.path("paths").values().stream()
                .flatMap(path -> path.values().stream())
                .toList();

        assertThat(operations.stream()
                        .map(operation -> operation.path("operationId").asString()))
                .contains("getJob")
                .as("Two controller methods share a name")
                .noneMatch(id -> id.matches(".*_\\d+"));
        assertThat(operations)
                .allMatch(
                        operation -> operation.at("/responses/default/content").has("application/problem+json"));
    }

    @ParameterizedTest
    @CsvSource({"windows, WindowsSpec", "sequences, SequencesSpec"})
    void specsListTheFieldsThatTheEngineKnows(String kind, String schema) {
        String refusal = api.post("/previews", Map.of("kind", kind, "spec", Map.of("unheard_of", 1)))
                .problem(400, "UNKNOWN_FIELD")
                .get("detail")
                .asString();

        assertThat(served.at("/components/schemas/" + schema + "/properties").propertyNames())
                .containsExactlyInAnyOrderElementsOf(
                        List.of(refusal.replaceAll(".*Use |\\.$", "").split(", ")));
    }

    @Test
    void swaggerUiIsServed() {
        assertThat(api.getFromRoot("/swagger-ui/index.html").text()).contains("swagger-ui-bundle.js");
    }
}
