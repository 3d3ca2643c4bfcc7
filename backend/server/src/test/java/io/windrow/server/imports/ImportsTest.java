package io.windrow.server.imports;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ServerTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ImportsTest extends ServerTest {
    @Test
    void anImportIsAJobAndARepeatedRequestAppendsOnce() throws IOException {
        String table = fresh("imports.t");
        String source = oneRow().toString();
        assertThat(api.job("/imports", Map.of("source", source, "table", table))
                        .path("result")
                        .toString())
                .contains("\"table\":\"" + table + "\"", "\"snapshot\":1", "\"rows\":1");
        api.post("/imports", Map.of("source", source, "table", table)).problem(409, "ALREADY_EXISTS");

        Map<String, String> append = Map.of("source", source, "table", table, "mode", "append");
        for (int attempt = 0; attempt < 2; attempt++) {
            JsonNode job =
                    api.post("/imports", append, "Idempotency-Key", table).json();
            assertThat(api.awaitJob(job.path("id").asString())
                            .at("/result/snapshot")
                            .asInt())
                    .isEqualTo(2);
        }
    }

    @Test
    void whatIsPlainlyWrongIsRefusedBesideItsField() throws IOException {
        String source = oneRow().toString();
        assertRefused(Map.of("source", source, "table", "nodot"), 422, "INVALID_REQUEST", "/table");
        assertRefused(Map.of("source", source + "x", "table", "a.b"), 422, "INVALID_SOURCE", "/source");
        assertRefused(Map.of("source", source, "table", "a.b", "format", "xls"), 422, "INVALID_REQUEST", "/format");
        assertRefused(
                Map.of("source", source, "table", "a.b", "options", Map.of("colour", 1)),
                400,
                "UNKNOWN_FIELD",
                "/options/colour");
    }

    @Test
    void aDamagedFileFailsTheJobByName() throws IOException {
        Path file = Files.writeString(FILES.resolve(fresh("cut") + ".parquet"), "PAR1 and no more");
        JsonNode job = api.job("/imports", Map.of("source", file.toString(), "table", fresh("imports.t")));
        assertThat(job.at("/error/detail").asString())
                .contains(file.getFileName().toString(), "not finalised");
    }

    @Test
    void browsingShowsOnlyWhatMayBeImported() throws IOException {
        Path folder = FILES.resolve(fresh("browse"));
        Files.writeString(Files.createDirectories(folder.resolve("day10/meta")).resolve("info.json"), "{}");
        Files.createDirectories(folder.resolve("day2"));
        Files.writeString(folder.resolve("a.parquet"), "abc");
        Files.writeString(folder.resolve(".DS_Store"), "");
        Files.createSymbolicLink(folder.resolve("out"), FILES.getParent());

        assertThat(entries(api.get("/imports/browse").json())).containsExactly(FILES + " folder");
        assertThat(api.get("/imports/browse?path=" + FILES).json().hasNonNull("parent"))
                .isFalse();
        JsonNode first = api.get("/imports/browse?limit=2&path=" + folder).json();
        assertThat(first.path("parent").asString()).isEqualTo(FILES.toString());
        assertThat(entries(first)).containsExactly("day2 folder", "day10 lerobot");
        String next = first.path("next").asString();
        assertThat(entries(api.get("/imports/browse?path=" + folder + "&cursor=" + next)
                        .json()))
                .containsExactly("a.parquet file");
        api.get("/imports/browse?path=" + folder.resolve("out")).problem(422, "INVALID_SOURCE");
    }

    private static void assertRefused(Object request, int status, String code, String pointer) {
        assertThat(api.post("/imports", request)
                        .problem(status, code)
                        .at("/errors/0/pointer")
                        .asString())
                .isEqualTo(pointer);
    }

    private static List<String> entries(JsonNode listing) {
        return listing.path("items")
                .valueStream()
                .map(entry ->
                        entry.path("name").asString() + " " + entry.path("kind").asString())
                .toList();
    }

    private static Path oneRow() throws IOException {
        Path file = FILES.resolve(fresh("row") + ".parquet");
        MessageType schema = MessageTypeParser.parseMessageType("message m { required int32 a; }");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .build()) {
            writer.write(new SimpleGroup(schema).append("a", 1));
        }
        return file;
    }
}
