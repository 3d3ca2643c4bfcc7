package io.windrow.server.stats;

import io.windrow.engine.cache.SingleFlight;
import io.windrow.engine.job.Progress;
import io.windrow.engine.stats.ColumnSummary;
import io.windrow.engine.stats.Statistics;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import java.util.Map;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Computes a version's statistics, once for each fingerprint. */
@Component
class VersionStats {
    private final Statistics statistics;
    private final Versions versions;
    private final StatisticsRepository repository;
    private final JsonMapper json;
    private final SingleFlight computing = new SingleFlight();

    record StatsResult(Map<String, ColumnSummary> columns) {}

    VersionStats(Statistics statistics, Versions versions, StatisticsRepository repository, JsonMapper json) {
        this.statistics = statistics;
        this.versions = versions;
        this.repository = repository;
        this.json = json;
    }

    StatsResult of(Version version, Progress progress) {
        String stored = computing.run(
                version.fingerprint(),
                () -> repository
                        .findById(version.fingerprint())
                        .map(StatisticsRow::result)
                        .orElseGet(() -> compute(version, progress)));
        return JsonMapper.shared().readValue(stored, StatsResult.class);
    }

    private String compute(Version version, Progress progress) {
        String result = json.writeValueAsString(
                new StatsResult(statistics.of(versions.open(version.id().toString())::rows, progress)));
        repository.insertIfAbsent(version.fingerprint(), result);
        return result;
    }

    @Scheduled(initialDelayString = "5m", fixedDelayString = "1h")
    void forgetDeletedVersions() {
        repository.deleteUnused();
    }
}
