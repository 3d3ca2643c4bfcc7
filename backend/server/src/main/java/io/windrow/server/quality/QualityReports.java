package io.windrow.server.quality;

import io.windrow.engine.quality.QualityReport;
import io.windrow.server.versions.Versions;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Keeps each version's last quality report. */
@Component
public class QualityReports {
    /** Reads stored reports. The server's own mapper would apply the size limits of a request. */
    private static final JsonMapper STORED = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    private final QualityReportRepository repository;
    private final Versions versions;
    private final JsonMapper json;

    QualityReports(QualityReportRepository repository, Versions versions, JsonMapper json) {
        this.versions = versions;
        this.repository = repository;
        this.json = json;
    }

    /** Call in a transaction. The report of a version that was deleted meanwhile is dropped. */
    void save(UUID version, QualityReport report) {
        if (versions.holdIfPresent(version)) {
            repository.replace(version, json.writeValueAsString(report));
        }
    }

    public Optional<QualityReport> last(UUID version) {
        return repository.findById(version).map(row -> STORED.readValue(row.report(), QualityReport.class));
    }

    public Optional<Instant> checkedAt(UUID version) {
        return repository.findCheckedAt(version);
    }
}
