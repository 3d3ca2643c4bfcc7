package io.windrow.server.versions;

import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableTags;
import io.windrow.server.datasets.Datasets;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.Jobs;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.event.TransactionalEventListener;

/**
 * The Paimon tags that keep versions' snapshots alive. Each is recorded before it is made, and only
 * recorded tags are ever removed, so another installation's or a restored database's pins are safe.
 */
@Component
class PinTags {
    private static final Logger log = LoggerFactory.getLogger(PinTags.class);

    private final JdbcClient database;
    private final TableTags tags;
    private final Jobs jobs;

    private record Loose(String name, String tableName, String branch, UUID jobId, int attempt) {}

    PinTags(JdbcClient database, TableTags tags, Jobs jobs) {
        this.database = database;
        this.tags = tags;
        this.jobs = jobs;
    }

    /** Tags a snapshot for an attempt, and gives it as read through that tag. */
    SnapshotRef hold(SnapshotRef source, JobContext job) {
        String installation = database.sql("select left(id::text, 8) from installation")
                .query(String.class)
                .single();
        String name = TableTags.RESERVED_PREFIX + installation + "_"
                + UUID.randomUUID().toString().replace("-", "");
        database.sql("insert into pin_tag (name, table_name, branch, job_id, attempt) values (?, ?, ?, ?, ?)")
                .params(name, source.table(), source.branch(), job.id(), job.attempt())
                .update();
        return tags.hold(source, name);
    }

    /** Hands an attempt's tags to the version that it commits. */
    void assign(List<SnapshotRef> sources, UUID version) {
        for (SnapshotRef source : sources) {
            database.sql("update pin_tag set version_id = ? where name = ?")
                    .params(version, Objects.requireNonNull(source.tag()))
                    .update();
        }
    }

    /** Removes the tags that an attempt, which is ending, did not hand to a version. */
    void releaseUnassigned(JobContext job) {
        release(tag -> tag.jobId().equals(job.id()) && tag.attempt() == job.attempt());
    }

    /** Removes the tags of deleted versions, and of pins that died. */
    @Scheduled(initialDelayString = "2s", fixedDelayString = "30s")
    void sweep() {
        release(tag -> !jobs.isLive(tag.jobId(), tag.attempt()));
    }

    @TransactionalEventListener(Datasets.Deleting.class)
    @Transactional(propagation = Propagation.NOT_SUPPORTED)
    void sweepAfterDatasetDeletion() {
        sweep();
    }

    private void release(java.util.function.Predicate<Loose> abandoned) {
        List<Loose> loose = database.sql(
                        "select name, table_name, branch, job_id, attempt from pin_tag where version_id is null")
                .query(Loose.class)
                .list();
        for (Loose tag : loose) {
            // Asked again, and last, since the attempt may have committed after the list was read.
            if (abandoned.test(tag) && isLoose(tag)) {
                try {
                    tags.release(TableName.parse(tag.tableName()), tag.branch(), tag.name());
                    database.sql("delete from pin_tag where name = ?")
                            .param(tag.name())
                            .update();
                } catch (RuntimeException e) {
                    log.warn("Cannot yet remove tag {} of table {}: {}", tag.name(), tag.tableName(), e.toString());
                }
            }
        }
    }

    /** The lock waits out a commit whose answer was lost. */
    private boolean isLoose(Loose tag) {
        return database.sql("select version_id is null from pin_tag where name = ? for update")
                .param(tag.name())
                .query(Boolean.class)
                .optional()
                .orElse(false);
    }
}
