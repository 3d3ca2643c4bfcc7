package io.windrow.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ServerTest;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RequestBodyTest extends ServerTest {
    private static String probeWith(String fields) {
        return "{\"name\": \"a\", \"batch_size\": 1, " + fields + "}";
    }

    @Test
    void wellFormedRequestComesBackInSnakeCase() {
        JsonNode echo = api.post("/probe", "\uFEFF" + probeWith("\"order\": \"at_random\", \"spec\": {\"🌾\": null}"))
                .json();

        assertThat(echo.path("batch_size").asInt()).isEqualTo(1);
        assertThat(echo.path("order").asString()).isEqualTo("at_random");
        assertThat(echo.path("spec").has("🌾")).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"name": "a", "batch_size": 1.5}          | /batch_size | is 1.5. Use an integer
            {"name": "a", "batch_size": 1.0}          | /batch_size | is 1.0. Use an integer
            {"name": "a", "batch_size": "1"}          | /batch_size | is "1". Use an integer
            {"name": "a", "batch_size": ""}           | /batch_size | is "". Use an integer
            {"name": "a", "batch_size": true}         | /batch_size | is true. Use an integer
            {"name": "a", "batch_size": null}         | /batch_size | is null. Use an integer
            {"name": "a", "batch_size": 3000000000}   | /batch_size | is 3000000000. Use an integer of at most 32 bits
            {"name": "a", "batch_size": 0}            | /batch_size | is '0': must be greater than or equal to 1
            {"name": "a"}                             | /batch_size | is missing
            {"batch_size": 1}                         | /name       | is missing
            {"name": 7, "batch_size": 1}              | /name       | is 7. Use text
            {"name": "a\\u0000", "batch_size": 1}     | /name       | U+0000
            {"name": "a\\ud800", "batch_size": 1}     | /name       | U+D800
            """)
    void invalidFieldIsNamedWithItsValue(String body, String pointer, String complaint) {
        JsonNode problem = api.post("/probe", body).problem(422, "INVALID_REQUEST");

        assertThat(problem.at("/errors/0/pointer").asString()).isEqualTo(pointer);
        assertThat(problem.path("detail").asString()).contains(complaint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "drop_last": 1                      | /drop_last         | Use true or false
            "drop_last": "true"                 | /drop_last         | Use true or false
            "order": "sideways"                 | /order             | one of 'in_turn', 'at_random'
            "order": 0                          | /order             | one of 'in_turn', 'at_random'
            "indices": 3                        | /indices           | Use a list
            "indices": [1, 2.5]                 | /indices/1         | is 2.5
            "indices": [1, null]                | /indices/1         | null
            "indices": [99999999999999999999]   | /indices/0         | at most 64 bits
            "parts": [{"part_size": 0}]         | /parts/0/part_size | is '0'
            "spec": {"a/b": ["\\u0000"]}        | /spec/a~1b/0       | U+0000
            "spec": {"fps": 1e999}              | /spec/fps          | 1e999
            """)
    void invalidNestedOrOptionalFieldIsFoundByItsPointer(String field, String pointer, String complaint) {
        invalidFieldIsNamedWithItsValue(probeWith(field), pointer, complaint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"name": "a",                                | not valid JSON at line 1
            {'name': 'a'}                                | not valid JSON
            {"name": "a", "batch_size": NaN}             | NaN
            {"name": "a", "name": "b", "batch_size": 1}  | Duplicate Object property "name"
            {"name": "a", "batch_size": 1} {}            | goes on after
            []                                           | Use an object
            null                                         | is null
            ` `                                          | is empty
            ``                                           | no body
            """)
    void malformedBodyIsRefusedWithoutJavaTalk(String body, String complaint) {
        String detail = api.post("/probe", body)
                .problem(400, "MALFORMED_REQUEST")
                .path("detail")
                .asString();

        assertThat(detail).contains(complaint).doesNotContain("Feature", "java.", "jackson");
    }

    @Test
    void unknownFieldIsNamedBesideTheKnownOnes() {
        JsonNode problem = api.post("/probe", probeWith("\"dropLast\": true")).problem(400, "UNKNOWN_FIELD");

        assertThat(problem.path("detail").asString()).contains("'dropLast'", "drop_last");
    }

    @Test
    void misspeltRequiredFieldIsReportedAsUnknownRatherThanMissing() {
        JsonNode problem =
                api.post("/probe", "{\"name\": \"a\", \"batchsize\": 1}").problem(400, "UNKNOWN_FIELD");

        assertThat(problem.at("/errors/0/pointer").asString()).isEqualTo("/batchsize");
    }

    @Test
    void nestingIsAllowedUpToTheLimit() {
        api.post("/probe", probeWith("\"spec\": " + "[".repeat(63) + "]".repeat(63)))
                .json();

        JsonNode problem = api.post("/probe", probeWith("\"spec\": " + "[".repeat(64) + "]".repeat(64)))
                .problem(413, "TOO_LARGE");
        assertThat(problem.path("detail").asString()).contains("windrow.limits.nesting-depth");
    }

    @Test
    void oversizedBodyIsRefusedWhetherOrNotItDeclaresItsLength() {
        byte[] body = new byte[(16 << 20) + 1];
        for (var publisher : new HttpRequest.BodyPublisher[] {
            BodyPublishers.ofByteArray(body), BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))
        }) {
            JsonNode problem = api.send(HttpRequest.newBuilder(api.root().resolve("/api/v1/probe"))
                            .header("Content-Type", "application/json")
                            .POST(publisher))
                    .problem(413, "TOO_LARGE");
            assertThat(problem.path("detail").asString()).contains("windrow.limits.request-size");
        }
    }
}
