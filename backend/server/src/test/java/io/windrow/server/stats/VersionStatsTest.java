package io.windrow.server.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.DatasetTestBase;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VersionStatsTest extends DatasetTestBase {
    @Test
    void firstResultStaysUntilItsLastVersionIsDeleted() {
        String version = "/versions/" + defineAndPin("");
        String fingerprint = api.get(version).json().get("fingerprint").asString();
        StatisticsRepository repository = bean(StatisticsRepository.class);
        result(api.job(version + "/stats", Map.of()));

        repository.insertIfAbsent(fingerprint, "another replica's");
        bean(VersionStats.class).forgetDeletedVersions();
        assertThat(repository.findById(fingerprint).orElseThrow().result()).contains("columns");

        api.delete(version);
        bean(VersionStats.class).forgetDeletedVersions();
        assertThat(repository.existsById(fingerprint)).isFalse();
    }
}
