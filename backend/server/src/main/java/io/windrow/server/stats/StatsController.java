package io.windrow.server.stats;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StatsController {
    private final Versions versions;
    private final StatsJob handler;
    private final DiffJob differ;
    private final Jobs jobs;

    /** @param of by default rows, each once and as it is stored. With samples, the windows as they are served. */
    record NewStats(@Nullable StatsScope of) {}

    enum StatsScope {
        ROWS,
        SAMPLES
    }

    /** Names the other version by its id. */
    record NewDiff(String from) {}

    StatsController(Versions versions, StatsJob handler, DiffJob differ, Jobs jobs) {
        this.differ = differ;
        this.versions = versions;
        this.handler = handler;
        this.jobs = jobs;
    }

    @Needs(Role.VIEWER)
    @PostMapping("/api/v1/versions/{id}/stats")
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Compute a version's statistics",
            description =
                    "The job's result is {columns: {name: summary}}. They cover each row once. With the body {\"of\": \"samples\"} they cover the windows as they are served, after any transforms.")
    Job computeStats(
            @PathVariable String id,
            @Parameter(hidden = true) @RequestBody(required = false) @Nullable NewStats request) {
        Version version = versions.get(id);
        return jobs.submit(handler, new StatsJob.Input(id, version.label(), request == null ? null : request.of()));
    }

    @Needs(Role.VIEWER)
    @PostMapping("/api/v1/versions/{id}/diff")
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Compare a version with an earlier one", description = "The job's result is {diff}.")
    Job diffVersions(@PathVariable String id, @RequestBody NewDiff request) {
        String label = versions.get(id).label() + " with "
                + versions.get(request.from()).label();
        return jobs.submit(differ, new DiffJob.Input(request.from(), id, label));
    }
}
