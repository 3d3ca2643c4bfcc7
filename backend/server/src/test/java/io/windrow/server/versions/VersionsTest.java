package io.windrow.server.versions;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableTags;
import io.windrow.engine.version.Engine;
import io.windrow.server.DatasetTestBase;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class VersionsTest extends DatasetTestBase {
    private String derive(String parent, String changes) {
        return result(api.job("/versions/" + parent + "/derive", "{\"spec\": " + changes.replace('`', '"') + "}"))
                .get("version")
                .asString();
    }

    private static int samples(String version) {
        return api.get("/versions/" + version).json().get("num_samples").asInt();
    }

    @Test
    void editWithAStaleEtagChangesNothing() {
        String first = define("").header("ETag");
        String path = "/datasets/" + dataset;
        String second = api.put(path, Map.of("spec", spec("`stride`: 2")), "If-Match", first)
                .header("ETag");

        api.put(path, Map.of("spec", spec("`stride`: 3")), "If-Match", first).problem(412, "STALE");
        api.delete(path, "If-Match", first).problem(412, "STALE");
        api.put(path, Map.of("spec", spec("`stride`: 0")), "If-Match", second).problem(422, "INVALID_SPEC");

        assertThat(api.get(path).json().at("/spec/stride").asInt()).isEqualTo(2);
        assertThat(api.get(path).header("ETag")).isEqualTo(second);
    }

    @Test
    void wrongSpecListsEachFaultAtItsField() {
        JsonNode problem =
                define("`stride`: 0, `frame_offsets`: {`valeu`: [0]}").problem(422, "INVALID_SPEC");

        assertThat(problem.get("errors").findValuesAsString("pointer"))
                .containsExactlyInAnyOrder("/spec/stride", "/spec/frame_offsets/valeu");
    }

    @Test
    void onlyAChangeMakesANewVersionAndATag() throws IOException {
        String first = defineAndPin("");
        assertThat(pin()).isEqualTo(first);
        assertThat(tags()).hasSize(1);

        importEpisodes("append", 2, 5);

        assertThat(samples(pin())).isEqualTo(12);
        assertThat(listed("/datasets/" + dataset + "/versions", "number")).containsExactly("2", "1");
        assertThat(tags()).hasSize(2);
    }

    @Test
    void failedPinLeavesNoVersionAndNoTag() {
        define("`query`: {`where`: `frame_index <> 1`}").json();

        JsonNode job = api.job("/datasets/" + dataset + "/versions", Map.of());

        assertThat(job.at("/error/detail").asString()).contains("episode_index=0", "from 0 to 2");
        api.get("/datasets/" + dataset + "/versions/latest").problem(404, "NOT_FOUND");
        assertThat(tags()).isEmpty();
    }

    @Test
    void derivedVersionKeepsItsParentsSnapshotAndOutlivesIt() throws IOException {
        String parent = defineAndPin("`window_size`: 3");
        importEpisodes("overwrite", 0, 1);

        String child = derive(parent, "{`window_size`: null, `frame_offsets`: {`value`: [1]}}");
        assertThat(api.delete("/versions/" + parent).status()).isEqualTo(204);

        assertThat(api.get("/versions/" + child).json().get("parent").asString())
                .isEqualTo(parent);
        assertThat(column(api.post("/versions/" + child + "/batch", Map.of("indices", List.of(0, -1))), "value"))
                .isEqualTo("[[1], [6]]");
        assertThat(tags()).hasSize(1);
    }

    @Test
    void unusedDerivedVersionExpiresUnlessARunHasIt() {
        String parent = defineAndPin("");
        String idle = derive(parent, "{`stride`: 2}");
        String running = derive(parent, "{`stride`: 3}");
        String recent = derive(parent, "{`stride`: 4}");
        api.post("/runs", Map.of("version", running, "batch_size", 1)).json();
        Map.of(parent, 31, idle, 31, running, 31, recent, 29)
                .forEach((id, days) -> bean(VersionRepository.class)
                        .markUsed(UUID.fromString(id), Instant.now().minus(Duration.ofDays(days))));

        bean(Versions.class).expire();

        api.get("/versions/" + idle).problem(404, "NOT_FOUND");
        assertThat(List.of(samples(parent), samples(running), samples(recent))).containsExactly(7, 3, 2);
        assertThat(tags()).hasSize(3);
    }

    @Test
    void deletingADatasetReleasesItsTagsOnceNoRunUsesIt() {
        String version = defineAndPin("");
        derive(version, "{`stride`: 2}");
        String run = api.post("/runs", Map.of("version", version, "batch_size", 1, "name", "grasp"))
                .json()
                .get("id")
                .asString();

        assertThat(api.delete("/datasets/" + dataset)
                        .problem(409, "IN_USE")
                        .get("detail")
                        .asString())
                .contains("grasp");
        assertThat(tags()).hasSize(2);

        api.delete("/runs/" + run);
        assertThat(api.delete("/datasets/" + dataset).status()).isEqualTo(204);
        assertThat(tags()).isEmpty();
    }

    @Test
    void sweepRemovesTheTagOfADeadPinAndNoOther() {
        SnapshotRef source =
                bean(Engine.class).draft("windows", spec("")).sources().get(0);
        String dead = bean(TableTags.class).hold(source, fresh("windrow_dead")).tag();
        String foreign =
                bean(TableTags.class).hold(source, fresh("windrow_foreign")).tag();
        bean(JdbcClient.class)
                .sql(
                        "insert into pin_tag (name, table_name, branch, job_id, attempt) values (?, ?, 'main', gen_random_uuid(), 1)")
                .params(dead, table)
                .update();

        bean(PinTags.class).sweep();

        assertThat(tags()).containsExactly(foreign);
    }

    @Test
    void groupsRowsAndStatisticsCoverTheQueryWhateverItsAnchors() throws IOException {
        String path = "/versions/" + defineAndPin("`window_size`: 4");

        assertThat(column(api.get(path + "/groups"), "_rows")).isEqualTo("[4, 3]");
        assertThat(column(api.get(path + "/groups"), "_first_sample")).isEqualTo("[0, 1]");
        assertThat(column(api.get(path + "/groups"), "_samples")).isEqualTo("[1, 0]");
        assertThat(column(api.get(path + "/rows?columns=value"), "value")).isEqualTo("[0, 1, 2, 3, 4, 5, 6]");
        api.get(path + "/rows?columns=other").problem(422, "INVALID_REQUEST");

        JsonNode first = api.job(path + "/stats", Map.of());
        JsonNode second = api.job(path + "/stats", Map.of());
        assertThat(result(first).at("/columns/value/std").toString()).isEqualTo("[2.0]");
        assertThat(result(second)).isEqualTo(result(first));
        assertThat(second.at("/progress/total").asInt())
                .as("No row is read again")
                .isZero();
    }

    @Test
    void previewServesSamplesButHoldsNoTagAndTakesNoRun() {
        String preview = api.post(
                        "/previews", Map.of("kind", "windows", "spec", spec("`window_size`: 2, `boundary`: `pad`")))
                .json()
                .get("id")
                .asString();

        JsonNode sample = api.get("/versions/" + preview + "/samples/3").json();

        assertThat(sample.get("value").toString()).isEqualTo("[3,3]");
        assertThat(sample.get("is_pad").toString()).isEqualTo("[false,true]");
        assertThat(tags()).isEmpty();
        api.post("/runs", Map.of("version", preview, "batch_size", 1)).problem(422, "INVALID_REQUEST");
    }
}
