package io.windrow.server.versions;

import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableTags;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.Jobs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Manages the Paimon tags that keep versions' snapshots from expiring. Each tag is recorded in the database before it
 * is created, and only recorded tags are ever removed. So the tags of another installation, or those that a restored
 * database does not know, are safe.
 */
@Component
class PinTags {
    private static final Logger log = LoggerFactory.getLogger(PinTags.class);

    private final PinTagRepository repository;
    private final TableTags tags;
    private final Jobs jobs;

    PinTags(PinTagRepository repository, TableTags tags, Jobs jobs) {
        this.repository = repository;
        this.tags = tags;
        this.jobs = jobs;
    }

    Holder holderFor(JobContext job) {
        return new Holder(job);
    }

    /** The tags of one attempt at a pin. Closing it removes those that no version took over. */
    final class Holder implements AutoCloseable {
        private final JobContext job;
        private final List<PinTagRow> made = new ArrayList<>();

        private Holder(JobContext job) {
            this.job = job;
        }

        /** Tags some snapshots, and returns references that read them through the tags. */
        List<SnapshotRef> hold(List<SnapshotRef> sources) {
            String prefix = Pins.tagPrefix(repository.findInstallation());
            return sources.stream()
                    .map(source -> {
                        PinTagRow tag = new PinTagRow(
                                prefix + UUID.randomUUID().toString().replace("-", ""), source, job);
                        record(tag);
                        made.add(tag);
                        return tags.hold(source, tag.name());
                    })
                    .toList();
        }

        void requireWhole(List<SnapshotRef> held) {
            held.forEach(tags::requireWhole);
        }

        @Override
        public void close() {
            // If a sweep took this attempt for dead, it may have deleted a tag's row before the tag existed. Record
            // them again.
            if (!jobs.isLive(job.id(), job.attempt())) {
                made.forEach(PinTags.this::record);
            }
            release(tag -> made.stream().anyMatch(own -> own.name().equals(tag.name())));
        }
    }

    private void record(PinTagRow tag) {
        repository.insertIfAbsent(tag.name(), tag.tableName(), tag.branch(), tag.jobId(), tag.attempt());
    }

    /** Hands an attempt's tags to the version that it commits. */
    void assign(List<SnapshotRef> sources, UUID version) {
        for (SnapshotRef source : sources) {
            repository.assign(Objects.requireNonNull(source.tag()), version);
        }
    }

    /** Removes the tags of deleted versions, and of pins that died. */
    @Scheduled(initialDelayString = "2s", fixedDelayString = Jobs.SWEEP_INTERVAL)
    void sweep() {
        release(tag -> !jobs.isLive(tag.jobId(), tag.attempt()));
    }

    private void release(Predicate<PinTagRow> abandoned) {
        for (PinTagRow tag : repository.findByVersionIdIsNull()) {
            try {
                // The row is checked again, and last, since the attempt may have committed after the list was read.
                if (abandoned.test(tag)
                        && repository.isLoose(tag.name(), Pins.TAG_RELEASE_LOCK).orElse(false)) {
                    tags.release(TableName.parse(tag.tableName()), tag.branch(), tag.name());
                    repository.remove(tag.name());
                }
            } catch (RuntimeException e) {
                log.warn("Cannot yet remove tag {} of table {}: {}", tag.name(), tag.tableName(), e.toString());
            }
        }
    }
}
