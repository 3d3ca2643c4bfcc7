package io.windrow.server.quality;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;

/** The last quality report of a version, as JSON. */
@Entity
@Table(name = "quality_report")
class QualityReportRow {

    @Id
    private UUID versionId;

    private String report;

    @Column(nullable = false)
    private Instant checkedAt;

    protected QualityReportRow() {}

    String report() {
        return report;
    }
}
