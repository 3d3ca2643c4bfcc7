package io.windrow.server.quality;

import io.swagger.v3.oas.annotations.Operation;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.quality.QualityReport;
import io.windrow.engine.quality.Thresholds;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/versions/{id}/quality")
class QualityController {
    private final Versions versions;
    private final QualityJob handler;
    private final Jobs jobs;
    private final QualityReports reports;

    record NewQualityCheck(@Nullable Thresholds thresholds) {}

    QualityController(Versions versions, QualityJob handler, Jobs jobs, QualityReports reports) {
        this.reports = reports;
        this.versions = versions;
        this.handler = handler;
        this.jobs = jobs;
    }

    @Needs(Role.CURATOR)
    @PostMapping
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Look for faults in a version's groups", description = "The job's result is {findings}.")
    Job checkQuality(@PathVariable String id, @RequestBody(required = false) @Nullable NewQualityCheck request) {
        Version version = versions.get(id);
        Thresholds asked = request == null || request.thresholds() == null ? Thresholds.DEFAULTS : request.thresholds();
        // The gallery checks a preview, whose id would mean nothing in the list of jobs.
        String label = version.dataset() == null
                ? "rows of " + version.sources().get(0).table()
                : version.label();
        return jobs.submit(handler, new QualityJob.Input(version.id(), label, asked.settled()));
    }

    @Needs(Role.VIEWER)
    @GetMapping
    @Operation(summary = "Read the last check's findings, and what it measured in each group")
    QualityReport getQualityReport(@PathVariable String id) {
        Version version = versions.get(id);
        return reports.last(version.id())
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.NOT_FOUND,
                        "There is no quality report of %s yet. POST to this path to make one."
                                .formatted(version.label())));
    }
}
