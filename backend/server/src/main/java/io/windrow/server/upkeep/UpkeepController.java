package io.windrow.server.upkeep;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableRestore;
import io.windrow.engine.table.TableUpkeep;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.PositiveOrZero;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/tables/{table}")
class UpkeepController {
    private static final double DEFAULT_KEEP_DAYS = 7;

    private final TableDeletion deletion;
    private final TableUpkeep tables;
    private final TableRestore restore;
    private final RestoreJob restoreJob;
    private final ReclaimJob reclaimJob;
    private final Jobs jobs;

    record NewRestore(
            long snapshot,

            @Schema(
                    description =
                            "The latest snapshot that the caller has seen. If rows changed after it, the answer is STALE.")
            @Nullable
            Long expectedLatest) {}

    record NewReclaim(
            @Schema(description = "A snapshot stays for this long after it was replaced; by default 7")
            @PositiveOrZero
            @Max(36_500)
            @Nullable
            Double keepDays,

            @Schema(description = "Only count the bytes") @Nullable
            Boolean dryRun) {}

    UpkeepController(
            TableDeletion deletion,
            TableUpkeep tables,
            TableRestore restore,
            RestoreJob restoreJob,
            ReclaimJob reclaimJob,
            Jobs jobs) {
        this.deletion = deletion;
        this.tables = tables;
        this.restore = restore;
        this.restoreJob = restoreJob;
        this.reclaimJob = reclaimJob;
        this.jobs = jobs;
    }

    @Needs(Role.CURATOR)
    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a table and its files, unless a dataset, a version or a job needs it")
    void deleteTable(@PathVariable String table) {
        deletion.delete(TableName.parse(table));
    }

    @Needs(Role.CURATOR)
    @PostMapping("/restore")
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Make a new snapshot that has the rows of an earlier one",
            description = "It copies no data, and changes no version. The job's result is {snapshot, rows}.")
    Job restoreTable(@PathVariable String table, @RequestBody NewRestore request) {
        RestoreJob.Input input = new RestoreJob.Input(table, request.snapshot(), request.expectedLatest());
        restore.check(input.by(null));
        return jobs.submit(restoreJob, input);
    }

    @Needs(Role.CURATOR)
    @PostMapping("/reclaim")
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Expire old snapshots, and remove the files that nothing uses",
            description = "The latest snapshot and every tag keep their files. The job's result is {bytes}.")
    Job reclaimTable(@PathVariable String table, @Valid @RequestBody(required = false) @Nullable NewReclaim request) {
        tables.require(TableName.parse(table));
        NewReclaim asked = Objects.requireNonNullElse(request, new NewReclaim(null, null));
        return jobs.submit(
                reclaimJob,
                new ReclaimJob.Input(
                        table,
                        Objects.requireNonNullElse(asked.keepDays(), DEFAULT_KEEP_DAYS),
                        Objects.equals(asked.dryRun(), true)));
    }
}
