package io.windrow.server.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ServerTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiTest extends ServerTest {
    private static final Path COMMITTED = Path.of("../../docs/openapi.json");

    private final JsonNode served = api.getFromRoot("/v3/api-docs").json();

    @Test
    void committedDocumentIsTheOneServed() throws IOException {
        String current = served.toPrettyString() + "\n";
        if (Boolean.getBoolean("openapi.write")) {
            Files.writeString(COMMITTED, current);
        }
        assertThat(Files.readString(COMMITTED))
                .withFailMessage("docs/openapi.json is stale. Rewrite it with: make openapi")
                .isEqualTo(current);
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

    @Test
    void windowsSpecListsTheFieldsThatTheEngineKnows() {
        String refusal = api.post("/previews", Map.of("kind", "windows", "spec", Map.of("unheard_of", 1)))
                .problem(400, "UNKNOWN_FIELD")
                .get("detail")
                .asString();

        assertThat(served.at("/components/schemas/WindowsSpec/properties").propertyNames())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(refusal.replaceAll(".*Use |\\.$", "").split(", "))
                                .filter(name -> !name.equals("freq"))
                                .toList());
    }

    @Test
    void swaggerUiIsServed() {
        assertThat(api.getFromRoot("/swagger-ui/index.html").text()).contains("swagger-ui-bundle.js");
    }
}
