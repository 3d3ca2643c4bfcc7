package io.windrow.server.jobs;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import jakarta.validation.constraints.PositiveOrZero;
import java.time.Duration;
import java.util.UUID;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/jobs")
class JobController {
    private static final double LONGEST_WAIT_SECONDS = 300;

    private final Jobs jobs;

    JobController(Jobs jobs) {
        this.jobs = jobs;
    }

    @Needs(Role.VIEWER)
    @GetMapping
    @Operation(summary = "List jobs, newest first")
    Page<Job> listJobs(Paging paging) {
        return jobs.newestFirst(paging);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{id}")
    @Operation(summary = "Get a job, or wait for its end")
    Job getJob(
            @PathVariable @Schema(implementation = String.class) UUID id,
            @Parameter(description = "Seconds to wait for the job to end; more than 300 counts as 300")
                    @RequestParam(defaultValue = "0")
                    @PositiveOrZero
                    double wait) {
        return jobs.await(id, Duration.ofMillis((long) (Math.min(wait, LONGEST_WAIT_SECONDS) * 1000)));
    }

    @Needs(Role.VIEWER)
    @PostMapping("/{id}/cancel")
    @Operation(summary = "Ask a job to stop; one that has ended stays as it is")
    Job cancelJob(@PathVariable @Schema(implementation = String.class) UUID id) {
        return jobs.cancel(id);
    }
}
