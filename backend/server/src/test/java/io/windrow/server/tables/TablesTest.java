package io.windrow.server.tables;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ApiClient;
import io.windrow.server.DatasetTestBase;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TablesTest extends DatasetTestBase {
    private final String path = "/tables/" + table;

    @Test
    void rowsComeFilteredAndInPagesFromAnySnapshot() throws IOException {
        importEpisodes("append", 2, 2);
        String rows = path + "/rows?limit=2&where=frame_index%3D1";

        assertThat(listed(rows, "_ROW_ID")).containsExactly("1", "5");
        assertThat(listed(rows + "&cursor=" + api.get(rows).json().get("next").asString(), "_ROW_ID"))
                .containsExactly("8");
        assertThat(listed(path + "/rows?snapshot=1", "value")).hasSize(7);
        assertThat(listed(path + "/snapshots", "id")).containsExactly("2", "1");
        assertThat(api.get(path + "/rows?where=frame%3D1")
                        .problem(422, "INVALID_REQUEST")
                        .get("detail")
                        .asString())
                .contains("'frame'");
    }

    @Test
    void filesShowTheirRowGroupsAndStatistics() throws IOException {
        JsonNode file = api.get(path + "/files?columns=value").json().at("/items/0");
        JsonNode expected = ApiClient.JSON.readTree("{\"value\": {\"min\": 0, \"max\": 6, \"null_count\": 0}}");

        assertThat(file.get("rows").asInt()).isEqualTo(7);
        assertThat(file.get("statistics")).isEqualTo(expected);
        assertThat(file.at("/row_groups/0/statistics")).isEqualTo(expected);

        importEpisodes("append", 2, 2);
        assertThat(listed(path + "/files?sample=1&seed=4", "name"))
                .hasSize(1)
                .isEqualTo(listed(path + "/files?sample=1&seed=4", "name"));
        assertThat(listed(path + "/files", "name")).hasSize(2);
    }

    @Test
    void usersTagsMoveButWindrowsOwnAreRefused() throws IOException {
        defineAndPin("");
        String own = tags().get(0);
        importEpisodes("append", 2, 2);

        api.put(path + "/tags/good", Map.of("snapshot", 1)).json();
        api.put(path + "/tags/good", Map.of("snapshot", 2)).json();
        api.put(path + "/tags/good", Map.of("snapshot", 3)).problem(404, "NOT_FOUND");
        api.put(path + "/tags/" + own, Map.of("snapshot", 2)).problem(422, "INVALID_REQUEST");
        api.delete(path + "/tags/" + own).problem(422, "INVALID_REQUEST");

        assertThat(listed(path + "/tags", "snapshot")).containsExactly("2", "1");
        api.delete(path + "/tags/good");
        assertThat(tags()).containsExactly(own);
    }
}
