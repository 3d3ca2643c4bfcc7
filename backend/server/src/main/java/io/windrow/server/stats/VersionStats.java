package io.windrow.server.stats;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.cache.SingleFlight;
import io.windrow.engine.job.Progress;
import io.windrow.engine.stats.ColumnSummary;
import io.windrow.engine.stats.SampleStatistics;
import io.windrow.engine.stats.Statistics;
import io.windrow.engine.version.Samples;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Computes a version's statistics, once for each fingerprint. */
@Component
class VersionStats {
    private final Statistics statistics;
    private final ColumnCache columns;
    private final Versions versions;
    private final StatisticsRepository repository;
    private final JsonMapper json;
    private final SingleFlight computing = new SingleFlight();

    record StatsResult(Map<String, ColumnSummary> columns) {}

    VersionStats(
            Statistics statistics,
            ColumnCache columns,
            Versions versions,
            StatisticsRepository repository,
            JsonMapper json) {
        this.statistics = statistics;
        this.columns = columns;
        this.versions = versions;
        this.repository = repository;
        this.json = json;
    }

    StatsResult of(Version version, Progress progress) {
        return once(
                version.fingerprint(),
                () -> statistics.of(versions.open(version.id().toString())::rows, progress));
    }

    StatsResult ofSamples(Version version, Progress progress) {
        return once(version.fingerprint() + " samples", () -> {
            Samples samples = versions.open(version.id().toString());
            return new SampleStatistics(statistics, columns)
                    .of(samples.all(), samples.fields(), of(version, progress).columns(), progress);
        });
    }

    private StatsResult once(String key, Supplier<Map<String, ColumnSummary>> compute) {
        String stored = computing.run(
                key,
                () -> repository.findById(key).map(StatisticsRow::result).orElseGet(() -> {
                    String result = json.writeValueAsString(new StatsResult(compute.get()));
                    repository.insertIfAbsent(key, result);
                    return result;
                }));
        return JsonMapper.shared().readValue(stored, StatsResult.class);
    }

    @Scheduled(initialDelayString = "5m", fixedDelayString = "1h")
    void forgetDeletedVersions() {
        repository.deleteUnused();
    }
}
