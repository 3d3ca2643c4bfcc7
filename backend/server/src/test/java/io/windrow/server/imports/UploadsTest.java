package io.windrow.server.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ApiClient;
import io.windrow.server.DatasetTestBase;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class UploadsTest extends DatasetTestBase {
    private final JsonNode upload = api.post("/uploads", null).json();
    private final String route = "/uploads/" + upload.get("id").asString();

    private ApiClient.Answer send(String path, byte[] bytes) {
        return api.send(HttpRequest.newBuilder(
                        api.root().resolve("/api/v1" + route + "/files?path=" + URLEncoder.encode(path, UTF_8)))
                .PUT(HttpRequest.BodyPublishers.ofByteArray(bytes)));
    }

    @Test
    void uploadedFolderIsImportedUntilItIsDeleted() throws IOException {
        byte[] file = Files.readAllBytes(writeEpisodes(0, 2, 3));
        assertThat(send("day 1/a&b.parquet", file).status()).isEqualTo(204);
        assertThat(send("day 2/c.parquet", file).status()).isEqualTo(204);
        String source = upload.get("source").asString();

        JsonNode whole = result(api.job("/imports", Map.of("source", source, "table", "db." + fresh("all"))));
        JsonNode part = result(api.job("/imports", Map.of("source", source + "/day 1", "table", "db." + fresh("day"))));
        api.delete(route);

        assertThat(List.of(whole.get("rows").asInt(), part.get("rows").asInt())).containsExactly(10, 5);
        api.post("/imports", Map.of("source", source, "table", "db.gone")).problem(422, "INVALID_SOURCE");
        send("late", file).problem(404, "NOT_FOUND");
    }

    @Test
    void pathStaysInsideItsUpload() {
        send("taken/file", new byte[1]);

        for (String path : List.of(
                "../beside", "/root", "a//b", "a/.", "", "a\\b", "x".repeat(256), "taken", "taken/file/below")) {
            send(path, new byte[1]).problem(422, "INVALID_REQUEST");
        }
        api.post("/imports", Map.of("source", upload.get("source").asString() + "/..", "table", "db.others"))
                .problem(422, "INVALID_SOURCE");
    }
}
