package io.windrow.server.versions;

import io.windrow.engine.table.SnapshotRef;
import io.windrow.server.jobs.JobContext;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The record of a Paimon tag. It is written before the tag is made, and has no version until the pin commits. */
@Entity
@Table(name = "pin_tag")
class PinTagRow {

    @Id
    private String name;

    private String tableName;
    private String branch;
    private UUID jobId;
    private int attempt;

    @Column(insertable = false)
    private @Nullable UUID versionId;

    protected PinTagRow() {}

    PinTagRow(String name, SnapshotRef source, JobContext job) {
        this.name = name;
        this.tableName = source.table();
        this.branch = source.branch();
        this.jobId = job.id();
        this.attempt = job.attempt();
    }

    String name() {
        return name;
    }

    String tableName() {
        return tableName;
    }

    String branch() {
        return branch;
    }

    @Nullable
    UUID versionId() {
        return versionId;
    }

    UUID jobId() {
        return jobId;
    }

    int attempt() {
        return attempt;
    }
}
