package io.windrow.server.runs;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.batch.BatchWriter;
import io.windrow.server.ApiClient;
import io.windrow.server.DatasetTestBase;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RunsTest extends DatasetTestBase {
    private String version;

    @BeforeEach
    void pinSevenSamples() {
        version = defineAndPin("");
    }

    private ApiClient.Answer create(String fields) {
        return api.post(
                "/runs", "{`version`: `%s`, %s}".formatted(version, fields).replace('`', '"'));
    }

    private String run(String fields) {
        return "/runs/" + create(fields).json().get("id").asString();
    }

    @Test
    void absentEpochsMeansOneAndNullMeansForever() {
        assertThat(create("`batch_size`: 2").json().get("total_steps").asInt()).isEqualTo(4);
        assertThat(create("`batch_size`: 2, `epochs`: null").json().hasNonNull("total_steps"))
                .isFalse();
        create("`batch_size`: 2, `epochs`: 0").problem(422, "INVALID_REQUEST");
    }

    @Test
    void seenReachesBackThroughAResumeEvenAfterTheEarlierRunIsDeleted() throws IOException {
        String first = run("`batch_size`: 2, `shuffle`: `none`, `epochs`: 2");
        String checkpoint = api.post(first + "/checkpoints", Map.of("step", 2))
                .json()
                .get("id")
                .asString();
        String second = run("`batch_size`: 5, `from_checkpoint`: `%s`".formatted(checkpoint));
        assertThat(api.get(second + "/checkpoints/" + checkpoint)
                        .json()
                        .get("step")
                        .asInt())
                .isEqualTo(2);
        api.get(run("`batch_size`: 5") + "/checkpoints/" + checkpoint).problem(404, "NOT_FOUND");
        api.delete(first);

        ApiClient.Answer seen = api.get(second + "/seen?until=2");

        assertThat(column(seen, "_sample_index")).isEqualTo("[0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4]");
        assertThat(column(seen, "epoch")).isEqualTo("[0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1]");
        assertThat(column(seen, "step")).isEqualTo("[0, 0, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1]");
        assertThat(column(seen, "frame_index")).isEqualTo("[0, 1, 2, 3, 0, 1, 2, 0, 1, 2, 3, 0]");
    }

    @Test
    void latestCheckpointIsTheLastSavedAndKeepsItsState() {
        String run = run("`batch_size`: 2");
        byte[] state = new byte[100_000];
        new Random(1).nextBytes(state);
        api.post(run + "/checkpoints", Map.of("step", 4)).json();
        api.post(run + "/checkpoints", Map.of("step", 1, "state", state)).json();
        api.post(run + "/checkpoints", Map.of("step", 5)).problem(422, "INVALID_REQUEST");
        api.post(run + "/checkpoints", Map.of("step", 2, "state", new byte[(8 << 20) + 1]))
                .problem(413, "TOO_LARGE");

        JsonNode latest = api.get(run + "/checkpoints/latest").json();

        assertThat(latest.get("step").asInt()).isEqualTo(1);
        assertThat(latest.get("state").binaryValue()).isEqualTo(state);
        assertThat(listed(run + "/checkpoints", "step")).containsExactly("1", "4");
    }

    @Test
    void listOfCheckpointsHasOnlyTheSmallStates() {
        String run = run("`batch_size`: 2");
        api.post(run + "/checkpoints", Map.of("step", 1, "state", "AAAA")).json();
        api.post(run + "/checkpoints", Map.of("step", 2, "state", new byte[20_000]))
                .json();
        api.post(run + "/checkpoints", Map.of("step", 3)).json();
        api.post(run + "/checkpoints", Map.of("step", 4, "state", "BBBB")).json();

        assertThat(api.get(run + "/checkpoints").json().get("items"))
                .map(item -> item.path("state").asString(""))
                .containsExactly("BBBB", "", "", "AAAA");
    }

    @Test
    void progressKeepsTheNewestNoteAndSurvivesADeletedRun() {
        String run = run("`batch_size`: 2");
        UUID id = UUID.fromString(run.substring("/runs/".length()));
        RunProgresses progress = bean(RunProgresses.class);
        for (long step : new long[] {1, 3}) {
            progress.note(UUID.randomUUID(), step);
            progress.note(id, step);
            progress.write();
        }

        bean(RunProgressRepository.class).saveIfNewer(id, 2, Instant.now().minusSeconds(60));

        assertThat(api.get(run + "/progress").json().get("step").asInt()).isEqualTo(3);
    }

    @Test
    void clientThatHangsUpMidBatchLeavesNothingHeld() throws Exception {
        String wide = result(api.job(
                        "/versions/" + version + "/derive",
                        "{\"spec\": {\"window_size\": 4096, \"boundary\": \"pad\"}}"))
                .get("version")
                .asString();
        HttpRequest request = HttpRequest.newBuilder(api.root().resolve("/api/v1/versions/" + wide + "/batch"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(
                        "{\"indices\": %s}".formatted(Collections.nCopies(20_000, 0))))
                .build();
        BatchWriter writer = bean(BatchWriter.class);
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();

        try (InputStream body =
                client.send(request, HttpResponse.BodyHandlers.ofInputStream()).body()) {
            assertThat(body.readNBytes(1000)).hasSize(1000);
            org.awaitility.Awaitility.await().until(() -> writer.leasedBytes() > 0);
        }

        org.awaitility.Awaitility.await().until(() -> writer.leasedBytes() == 0);
    }
}
