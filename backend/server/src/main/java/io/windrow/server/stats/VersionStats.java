package io.windrow.server.stats;

import io.windrow.engine.cache.SingleFlight;
import io.windrow.engine.job.Progress;
import io.windrow.engine.stats.ColumnSummary;
import io.windrow.engine.stats.Statistics;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Computes a version's statistics, once for each fingerprint. */
@Component
class VersionStats {
    private final Statistics statistics;
    private final Versions versions;
    private final JdbcClient database;
    private final JsonMapper json;
    private final SingleFlight computing = new SingleFlight();

    record StatsResult(Map<String, ColumnSummary> columns) {}

    VersionStats(Statistics statistics, Versions versions, JdbcClient database, JsonMapper json) {
        this.statistics = statistics;
        this.versions = versions;
        this.database = database;
        this.json = json;
    }

    StatsResult of(Version version, Progress progress) {
        String stored = computing.run(
                version.fingerprint(),
                () -> database.sql("select result from statistics where fingerprint = ?")
                        .param(version.fingerprint())
                        .query(String.class)
                        .optional()
                        .orElseGet(() -> compute(version, progress)));
        return JsonMapper.shared().readValue(stored, StatsResult.class);
    }

    private String compute(Version version, Progress progress) {
        String result = json.writeValueAsString(
                new StatsResult(statistics.of(versions.open(version.id().toString())::rows, progress)));
        database.sql("insert into statistics values (?, ?) on conflict do nothing")
                .params(version.fingerprint(), result)
                .update();
        return result;
    }

    @Scheduled(initialDelayString = "5m", fixedDelayString = "1h")
    void forgetDeletedVersions() {
        database.sql(
                        "delete from statistics s where not exists (select from version v where v.fingerprint = s.fingerprint)")
                .update();
    }
}
