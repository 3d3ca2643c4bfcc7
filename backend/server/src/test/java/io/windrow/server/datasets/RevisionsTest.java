package io.windrow.server.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.DatasetTestBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class RevisionsTest extends DatasetTestBase {
    private final String route = "/datasets/" + dataset;

    private long storedBytes() {
        return bean(JdbcClient.class)
                .sql(
                        "select sum(length(packed)) from dataset_revision r join dataset d on d.id = r.dataset_id where d.name = ?")
                .param(dataset)
                .query(Long.class)
                .single();
    }

    private static String noise(int characters) {
        Random random = new Random(1);
        return random.ints(characters, 'a', 'z')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    @Test
    void historyGrowsWithTheEditsAndGivesEveryRevisionBack() {
        define("`curation`: {`trim`: [{`group`: 0, `first`: 1, `reason`: `%s`}]}".formatted(noise(2000)))
                .json();
        List<JsonNode> specs = new ArrayList<>(List.of(api.get(route).json().get("spec")));
        long first = storedBytes();
        for (int edit = 0; edit < 30; edit++) {
            specs.add(
                    0,
                    api.post(route + "/edits", Map.of("exclude", List.of(Map.of("group", 1, "reason", "Take " + edit))))
                            .json()
                            .get("spec"));
        }

        assertThat(storedBytes()).isLessThan(6 * first);
        assertThat(api.get(route + "/revisions").json().findValues("spec")).isEqualTo(specs);
        String cursor = api.get(route + "/revisions?limit=4").json().get("next").asString();
        assertThat(api.get(route + "/revisions?limit=13&cursor=" + cursor)
                        .json()
                        .findValues("spec"))
                .isEqualTo(specs.subList(4, 17));
        assertThat(api.post(route + "/revisions/18/restore", null).json().get("spec"))
                .isEqualTo(specs.get(31 - 18));
    }

    @Test
    void anEditOfAHugeSpecIsStoredInAFewBytes() {
        String before = noise(6_000_000);
        String after = before.substring(0, 1000) + before.substring(1040) + "é 1.50";
        byte[] packed = PackedSpecs.pack(after, before);

        assertThat(packed.length).isLessThan(2000);
        assertThat(PackedSpecs.unpack(packed, before).equals(after)).isTrue();
    }

    @Test
    void ofTwoOpposedVerdictsAtOnceExactlyOneIsSaved() {
        define("").json();
        List<Integer> statuses = Stream.of(Map.of("keep", true), Map.of("exclude", Map.of()))
                .map(to -> CompletableFuture.supplyAsync(() -> api.post(
                                route + "/edits",
                                Map.of("changes", List.of(Map.of("group", 1, "from", Map.of(), "to", to))))
                        .status()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(statuses).containsExactlyInAnyOrder(200, 409);
        JsonNode activity = api.get(route + "/activity").json();
        assertThat(activity.get("revision").asInt() + activity.get("marks").asInt())
                .isEqualTo(2);
        assertThat(api.get(route + "/sample-count").json().get("num_samples").asInt())
                .isEqualTo(statuses.get(0) == 200 ? 7 : 4);
    }
}
