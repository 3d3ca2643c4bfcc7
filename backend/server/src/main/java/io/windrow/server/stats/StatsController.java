package io.windrow.server.stats;

import org.springframework.http.HttpStatus;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import org.jspecify.annotations.Nullable;
import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;

@RestController
class StatsController {
    private final Versions versions;
    private final StatsJob handler;
    private final Jobs jobs;

    record NewStats() {}

    StatsController(Versions versions, StatsJob handler, Jobs jobs) {
        this.versions = versions;
        this.handler = handler;
        this.jobs = jobs;
    }

    @PostMapping("/api/v1/versions/{id}/stats")
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Compute a version's statistics", description = "The job's result is {columns: {name: summary}}.")
    Job computeStats(@PathVariable String id, @RequestBody(required = false) @Nullable NewStats request) {
        Version version = versions.get(id);
        return jobs.submit(handler, new StatsJob.Input(version.id(), version.label()));
    }
}
