package io.windrow.server.stats;

import io.windrow.engine.cache.SingleFlight;
import io.windrow.engine.stats.ColumnSummary;
import io.windrow.engine.version.Engine;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import io.windrow.server.versions.Versions;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Computes a version's statistics, once for each fingerprint. */
@Component
class StatsJob implements JobHandler<StatsJob.Input> {
    private final Engine engine;
    private final Versions versions;
    private final JdbcClient database;
    private final JsonMapper json;
    private final SingleFlight computing = new SingleFlight();

    record Input(UUID version, String label) {}

    record StatsResult(Map<String, ColumnSummary> columns) {}

    StatsJob(Engine engine, Versions versions, JdbcClient database, JsonMapper json) {
        this.engine = engine;
        this.versions = versions;
        this.database = database;
        this.json = json;
    }

    @Override
    public String type() {
        return "stats";
    }

    @Override
    public Class<Input> inputType() {
        return Input.class;
    }

    @Override
    public String title(Input input) {
        return "Statistics of " + input.label();
    }

    @Override
    public JsonNode run(Input input, JobContext job) {
        String id = input.version().toString();
        String fingerprint = versions.get(id).fingerprint();
        return json.readTree(computing.run(
                fingerprint,
                () -> database.sql("select result from statistics where fingerprint = ?")
                        .param(fingerprint)
                        .query(String.class)
                        .optional()
                        .orElseGet(() -> compute(id, fingerprint, job))));
    }

    private String compute(String version, String fingerprint, JobContext job) {
        String result = json.writeValueAsString(
                new StatsResult(engine.statistics().of(versions.open(version)::rows, job.progress())));
        database.sql("insert into statistics values (?, ?) on conflict do nothing")
                .params(fingerprint, result)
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
