package io.windrow.server.versions;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.DatasetTestBase;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StorageTest extends DatasetTestBase {
    private JsonNode stored() {
        return api.get("/storage?limit=1000")
                .json()
                .get("items")
                .valueStream()
                .filter(item -> item.get("table").asString().equals(table))
                .findAny()
                .orElseThrow();
    }

    private long tableBytes() {
        return listed("/tables/" + table + "/files", "bytes").stream()
                .mapToLong(Long::parseLong)
                .sum();
    }

    private List<String> holdings() {
        return stored().get("versions")
                .valueStream()
                .map(version -> version.get("holds"))
                .map(holds ->
                        holds.get("bytes") + " " + holds.get("retained_bytes") + " " + holds.get("exclusive_bytes"))
                .toList();
    }

    @Test
    void versionKeepsAliveWhatItsTableHasReplaced() throws IOException {
        String oldest = defineAndPin("");
        long first = tableBytes();
        importEpisodes("append", 2, 50);
        pin();
        long both = tableBytes();
        assertThat(holdings()).containsExactly(both + " 0 0", first + " 0 0");

        importEpisodes("overwrite", 0, 9);

        assertThat(stored().get("bytes").asLong()).isEqualTo(tableBytes());
        assertThat(stored().get("retained_bytes").asLong()).isEqualTo(both);
        assertThat(holdings()).containsExactly(both + " " + both + " " + (both - first), first + " " + first + " 0");
        api.delete("/versions/" + oldest);
        assertThat(holdings()).containsExactly(both + " " + both + " " + both);
    }
}
