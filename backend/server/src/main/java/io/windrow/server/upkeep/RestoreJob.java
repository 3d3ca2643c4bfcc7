package io.windrow.server.upkeep;

import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableRestore;
import io.windrow.engine.table.WriteResult;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes the rows of an earlier snapshot a table's latest. It waits its turn among the table's imports. */
@Component
class RestoreJob implements JobHandler<RestoreJob.Input> {
    private final TableRestore restore;

    record Input(String table, long snapshot, @Nullable Long expectedLatest) {
        TableRestore.Request by(@Nullable String author) {
            return new TableRestore.Request(TableName.parse(table), snapshot, expectedLatest, author);
        }
    }

    record RestoreResult(long snapshot, long rows) {}

    RestoreJob(TableRestore restore) {
        this.restore = restore;
    }

    @Override
    public String type() {
        return "restore";
    }

    @Override
    public Class<Input> inputType() {
        return Input.class;
    }

    @Override
    public String title(Input input) {
        return "Restore snapshot %d of %s".formatted(input.snapshot(), input.table());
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
    public RestoreResult run(Input input, JobContext job) {
        WriteResult made = restore.run(input.by(job.author()), job.id().toString());
        return new RestoreResult(made.snapshot(), made.rows());
    }
}
