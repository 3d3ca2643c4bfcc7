package io.windrow.server.upkeep;

import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableUpkeep;
import io.windrow.server.http.Clock;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.versions.HeldTables;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Frees the space of a table's old snapshots. It waits its turn among the table's imports and restores. */
@Component
class ReclaimJob implements JobHandler<ReclaimJob.Input> {
    private final TableUpkeep tables;
    private final HeldTables held;
    private final Jobs jobs;

    record Input(String table, double keepDays, boolean dryRun) {}

    record ReclaimResult(long bytes) {}

    ReclaimJob(TableUpkeep tables, HeldTables held, Jobs jobs) {
        this.tables = tables;
        this.held = held;
        this.jobs = jobs;
    }

    @Override
    public String type() {
        return "reclaim";
    }

    @Override
    public Class<Input> inputType() {
        return Input.class;
    }

    @Override
    public String title(Input input) {
        return (input.dryRun() ? "Measure unused space in " : "Free unused space in ") + input.table();
    }

    @Override
    public String lane(Input input) {
        return JobHandler.laneOf(input.table());
    }

    @Override
    public Set<String> uses(Input input) {
        return Set.of(input.table());
    }

    @Override
    public ReclaimResult run(Input input, JobContext job) {
        if (!input.dryRun()) {
            held.requireNoBackup("free space in table '%s'".formatted(input.table()));
        }
        List<String> ended =
                jobs.endedIn(lane(input)).stream().map(UUID::toString).toList();
        return new ReclaimResult(tables.reclaim(
                TableName.parse(input.table()), replacedBefore(input, job), ended, input.dryRun(), job.progress()));
    }

    /** A job that reads the table without a tag may need any of its snapshots, so then none expires. */
    private Instant replacedBefore(Input input, JobContext job) {
        for (Job other : jobs.openUsing(input.table())) {
            if (other.state() == Job.State.RUNNING && !other.id().equals(job.id())) {
                job.progress()
                        .warn(
                                "SNAPSHOTS_KEPT",
                                "The job '%s' is reading the table, so no snapshot expires. Try again when it has ended."
                                        .formatted(other.title()));
                return Instant.EPOCH;
            }
        }
        return Clock.now()
                .minusMillis((long) (input.keepDays() * Duration.ofDays(1).toMillis()));
    }
}
