package io.windrow.server.quality;

import io.windrow.engine.quality.Finding;
import io.windrow.engine.quality.QualityPass;
import io.windrow.engine.quality.QualityReport;
import io.windrow.engine.quality.Thresholds;
import io.windrow.engine.version.Samples;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import io.windrow.server.versions.Versions;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Runs the quality checks on a version, and stores the report. */
@Component
class QualityJob implements JobHandler<QualityJob.Input> {
    private final QualityPass quality;
    private final Versions versions;
    private final QualityReports reports;

    record Input(UUID version, String label, Thresholds thresholds) {}

    record QualityResult(List<Finding> findings) {}

    QualityJob(QualityPass quality, Versions versions, QualityReports reports) {
        this.quality = quality;
        this.versions = versions;
        this.reports = reports;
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
    public Set<String> uses(Input input) {
        return versions.unheldTables(input.version().toString());
    }

    @Override
    public QualityResult run(Input input, JobContext job) {
        Samples samples = versions.open(input.version().toString());
        QualityReport report = quality.run(samples.groups(), samples::rows, input.thresholds(), job.progress());
        return job.commit(() -> {
            reports.save(input.version(), report);
            return new QualityResult(report.findings());
        });
    }
}
