package io.windrow.server.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.DatasetTestBase;
import io.windrow.server.settings.WindrowSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.util.ReflectionTestUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class UpkeepTest extends DatasetTestBase {
    private final String route = "/tables/" + table;

    private Path folder() {
        return bean(WindrowSettings.class).home().resolve("warehouse").resolve(table.replace(".", ".db/"));
    }

    private static String samples(String version) throws IOException {
        return column(api.post("/versions/" + version + "/batch", Map.of("indices", List.of(0, 6))), "frame_index");
    }

    @Test
    void aTableIsDeletedOnlyOnceNothingNeedsIt() throws IOException {
        String version = defineAndPin("");
        assertThat(api.delete(route).problem(409, "IN_USE").get("detail").asString())
                .contains("dataset '%s', version 1 of dataset".formatted(dataset));

        String other = table + "_copy";
        result(api.job("/imports", Map.of("source", "table://" + table, "table", other)));
        ObjectNode moved = spec("");
        moved.withObjectProperty("query").put("table", other);
        api.put("/datasets/" + dataset, Map.of("spec", moved)).json();
        assertThat(api.delete(route).problem(409, "IN_USE").get("detail").asString())
                .contains("needed by version 1 of");

        api.delete("/versions/" + version);
        Path foreign =
                Files.copy(folder().resolve("snapshot/snapshot-1"), folder().resolve("tag/tag-windrow_0000000f_1"));
        assertThat(api.delete(route).problem(409, "IN_USE").get("detail").asString())
                .contains("another installation");
        Files.delete(foreign);

        assertThat(api.delete(route).status()).isEqualTo(204);
        assertThat(folder()).doesNotExist();
        api.delete(route).problem(404, "NOT_FOUND");
    }

    @Test
    void anOpenJobKeepsItsTableAndItsSnapshots() throws IOException {
        importEpisodes("overwrite", 0, 2);
        JdbcClient database = bean(JdbcClient.class);
        database.sql("""
                        insert into job (id, type, title, input, progress, state, uses) values
                        (gen_random_uuid(), 'elsewhere', 'A long read', '{}', '{"done": 0, "total": 0, "unit": ""}', 'running', array[?])""").param(table).update();

        assertThat(api.delete(route).problem(409, "IN_USE").get("detail").asString())
                .contains("the job 'A long read'");
        JsonNode job = api.job(route + "/reclaim", Map.of("keep_days", 0));
        assertThat(job.at("/warnings/0/code").asString()).isEqualTo("SNAPSHOTS_KEPT");
        assertThat(listed(route + "/snapshots", "id")).containsExactly("2", "1");
        database.sql("delete from job where type = 'elsewhere'").update();
    }

    @Test
    void twoPeopleWhoUndoTheSameImportUndoItOnce() throws IOException {
        importEpisodes("append", 2, 5);
        List<Integer> undone = Stream.of("ada", "bo")
                .map(name -> CompletableFuture.supplyAsync(() -> {
                    var answer = api.post(
                            route + "/restore", Map.of("snapshot", 1, "expected_latest", 2), "Windrow-Author", name);
                    return answer.status() == 412
                            ? 412
                            : api.awaitJob(answer.json().get("id").asString())
                                    .at("/error/status")
                                    .asInt(200);
                }))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(undone).containsExactlyInAnyOrder(200, 412);
        JsonNode history = api.get(route + "/snapshots").json().get("items");
        assertThat(history).hasSize(3);
        assertThat(history.at("/0/made_by/author").asString()).isIn("ada", "bo");
        assertThat(history.at("/1/made_by/episodes").toString()).isEqualTo("[{\"first\":2,\"last\":2}]");
        assertThat(api.get(route).json().get("rows").asLong()).isEqualTo(7);
        api.post(route + "/restore", Map.of("snapshot", 9)).problem(404, "NOT_FOUND");
        api.post(route + "/reclaim", Map.of("keep_days", -1)).problem(422, "INVALID_REQUEST");
    }

    @Test
    void aRemovedTagIsPutBackBeforeItsSnapshotExpires() throws IOException {
        String version = defineAndPin("");
        List<String> held = tags();
        Files.delete(folder().resolve("tag/tag-" + held.get(0)));
        String served = samples(version);

        ReflectionTestUtils.invokeMethod(bean("tagWatch", Object.class), "renewTags");
        assertThat(tags()).isEqualTo(held);
        importEpisodes("overwrite", 0, 1);
        result(api.job(route + "/reclaim", Map.of("keep_days", 0)));
        assertThat(api.delete("/storage/cache").status()).isEqualTo(204);
        assertThat(samples(version)).isEqualTo(served);
    }

    @Test
    void aBookmarkNeverMovesTheLatestCheckpointAndAResumedCheckpointStays() {
        String version = defineAndPin("");
        String id = api.post("/runs", Map.of("version", version, "batch_size", 1))
                .json()
                .get("id")
                .asString();
        String run = "/runs/" + id;
        String checkpoint = api.post(run + "/checkpoints", Map.of("step", 2))
                .json()
                .get("id")
                .asString();

        String mark = api.post(run + "/bookmarks", Map.of("step", 5, "name", "spike"))
                .json()
                .get("id")
                .asString();
        api.post(run + "/bookmarks", Map.of("step", 7)).problem(422, "INVALID_REQUEST");
        assertThat(api.get(run + "/checkpoints/latest").json().get("step").asInt())
                .isEqualTo(2);
        assertThat(listed(run + "/bookmarks", "name")).containsExactly("spike");
        api.delete(run + "/bookmarks/" + mark);
        assertThat(listed(run + "/bookmarks", "name")).isEmpty();

        JsonNode resumed = api.post("/runs", Map.of("version", version, "batch_size", 2, "from_checkpoint", checkpoint))
                .json();
        assertThat(resumed.get("from_run").asString()).isEqualTo(id);
        api.delete(run + "/checkpoints/" + checkpoint).problem(409, "IN_USE");
        api.delete("/runs/" + resumed.get("id").asString());
        assertThat(api.delete(run + "/checkpoints/" + checkpoint).status()).isEqualTo(204);
        api.get(run + "/checkpoints/latest").problem(404, "NOT_FOUND");
    }

    @Test
    void oldJobsAndUnnamedTokenizersExpire() {
        String version = defineAndPin("");
        String export = api.job("/versions/" + version + "/exports", Map.of("format", "parquet"))
                .get("id")
                .asString();
        String pin = api.job("/datasets/" + dataset + "/versions", Map.of())
                .get("id")
                .asString();
        JdbcClient database = bean(JdbcClient.class);
        database.sql("update job set finished_at = now() - interval '31 days' where id::text in (?, ?)")
                .params(export, pin)
                .update();
        // The table's name stands in for a reference that a spec names.
        database.sql(
                        "insert into spec_file values (?, '', now() - interval '31 days'), ('sha256:old', '', now() - interval '31 days'), ('sha256:new', '', now())")
                .param(table)
                .update();

        ReflectionTestUtils.invokeMethod(bean("jobs", Object.class), "expire");
        ReflectionTestUtils.invokeMethod(bean("storedSpecFiles", Object.class), "expire");

        api.get("/jobs/" + pin).problem(404, "NOT_FOUND");
        assertThat(api.get("/jobs/" + export).status()).isEqualTo(200);
        assertThat(database.sql("delete from spec_file where content = '' returning reference")
                        .query(String.class)
                        .list())
                .containsExactlyInAnyOrder(table, "sha256:new");
    }

    @Test
    void exportsAreCountedAndCleared() {
        String version = defineAndPin("");
        long bytes = result(api.job("/versions/" + version + "/exports", Map.of("format", "parquet")))
                .at("/files/0/bytes")
                .asLong();
        assertThat(api.get("/storage/totals").json().get("exports").asLong()).isGreaterThanOrEqualTo(bytes);

        api.delete("/storage/exports");
        assertThat(api.get("/storage/totals").json().get("exports").asLong()).isZero();
    }
}
