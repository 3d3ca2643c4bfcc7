package io.windrow.server.quality;

import io.windrow.engine.quality.Finding;
import io.windrow.engine.quality.QualityReport;
import io.windrow.engine.quality.Thresholds;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Samples;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import io.windrow.server.versions.Versions;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Checks a version, and keeps its last report. */
@Component
class QualityJob implements JobHandler<QualityJob.Input> {
    /** The server's own mapper has the limits of a request. */
    private static final JsonMapper STORED = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    private final Engine engine;
    private final Versions versions;
    private final JdbcClient database;
    private final JsonMapper json;

    record Input(UUID version, String label, Thresholds thresholds) {}

    record QualityResult(List<Finding> findings) {}

    QualityJob(Engine engine, Versions versions, JdbcClient database, JsonMapper json) {
        this.engine = engine;
        this.versions = versions;
        this.database = database;
        this.json = json;
    }

    @Override
    public String type() {
        return "quality";
    }

    @Override
    public Class<Input> inputType() {
        return Input.class;
    }

    @Override
    public String title(Input input) {
        return "Check " + input.label();
    }

    @Override
    public QualityResult run(Input input, JobContext job) {
        Samples samples = versions.open(input.version().toString());
        QualityReport report =
                engine.quality().run(samples.groups(), samples::rows, input.thresholds(), job.progress());
        return job.commit(() -> {
            database.sql("""
                            insert into quality_report select id, ? from version where id = ? for key share
                            on conflict (version_id) do update set report = excluded.report""")
                    .params(json.writeValueAsString(report), input.version())
                    .update();
            return new QualityResult(report.findings());
        });
    }

    Optional<QualityReport> lastReport(UUID version) {
        return database.sql("select report from quality_report where version_id = ?")
                .param(version)
                .query(String.class)
                .optional()
                .map(stored -> STORED.readValue(stored, QualityReport.class));
    }
}
