package io.windrow.server.runs;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;

/** The step that a run's trainer asked for last. */
@Entity
@Table(name = "run_progress")
class RunProgressRow {

    @Id
    private UUID runId;

    private long step;
    private Instant readAt;

    protected RunProgressRow() {}

    RunProgresses.RunProgress view() {
        return new RunProgresses.RunProgress(step, readAt);
    }
}
