package io.windrow.server.quality;

import io.windrow.engine.quality.QualityReport;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Keeps each version's last quality report. */
@Component
public class QualityReports {
    /** The server's own mapper has the limits of a request. */
    private static final JsonMapper STORED = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    private final JdbcClient database;
    private final JsonMapper json;

    QualityReports(JdbcClient database, JsonMapper json) {
        this.database = database;
        this.json = json;
    }

    void save(UUID version, QualityReport report) {
        database.sql("""
                        insert into quality_report select id, ? from version where id = ? for key share
                        on conflict (version_id) do update set report = excluded.report, checked_at = now()""").params(json.writeValueAsString(report), version).update();
    }

    public Optional<QualityReport> last(UUID version) {
        return database.sql("select report from quality_report where version_id = ?")
                .param(version)
                .query(String.class)
                .optional()
                .map(stored -> STORED.readValue(stored, QualityReport.class));
    }

    public Optional<Instant> checkedAt(UUID version) {
        return database.sql("select checked_at from quality_report where version_id = ?")
                .param(version)
                .query(OffsetDateTime.class)
                .optional()
                .map(OffsetDateTime::toInstant);
    }
}
