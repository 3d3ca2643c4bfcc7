package io.windrow.server.versions;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableTags;
import io.windrow.server.jobs.Jobs;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Looks for versions whose tags somebody has removed, and tags their snapshots again before those expire. On its first
 * round it also renews the tags of earlier releases, which Paimon's {@code expire_tags} could remove.
 */
@Component
class TagWatch {
    private static final Logger log = LoggerFactory.getLogger(TagWatch.class);

    private final PinTagRepository repository;
    private final VersionRepository versions;
    private final TableTags tags;
    private final Set<String> lasting = new HashSet<>();
    private final Set<String> reportedLost = new HashSet<>();

    private record Branch(String table, String name) {}

    TagWatch(PinTagRepository repository, VersionRepository versions, TableTags tags) {
        this.repository = repository;
        this.versions = versions;
        this.tags = tags;
    }

    @Scheduled(initialDelayString = "5s", fixedDelayString = Jobs.SWEEP_INTERVAL)
    synchronized void renewTags() {
        List<PinTagRow> held = repository.findByVersionIdIsNotNull();
        Set<String> names = held.stream().map(PinTagRow::name).collect(Collectors.toSet());
        lasting.retainAll(names);
        reportedLost.retainAll(names);
        held.stream()
                .collect(Collectors.groupingBy(tag -> new Branch(tag.tableName(), tag.branch())))
                .forEach((branch, expected) -> {
                    try {
                        Set<String> present = tags.names(TableName.parse(branch.table()), branch.name());
                        expected.stream()
                                .filter(tag -> !present.contains(tag.name()) || !lasting.contains(tag.name()))
                                .forEach(tag -> renew(tag, present.contains(tag.name())));
                    } catch (RuntimeException e) {
                        log.warn("Cannot check the tags of table {}: {}", branch.table(), e.toString());
                    }
                });
    }

    private void renew(PinTagRow tag, boolean isPresent) {
        UUID version = Objects.requireNonNull(tag.versionId());
        Optional<SnapshotRef> source = versions.findById(version).stream()
                .flatMap(row -> row.manifest().sources().stream())
                .filter(each -> tag.name().equals(each.tag()))
                .findFirst();
        if (source.isEmpty()) {
            return;
        }
        try {
            tags.renew(source.get());
        } catch (WindrowException e) {
            if (e.code() != ErrorCode.SOURCE_CHANGED) {
                throw e;
            }
            if (reportedLost.add(tag.name())) {
                log.warn("Version {} has lost its data. {}", version, e.detail());
            }
            return;
        }
        lasting.add(tag.name());
        if (!versions.existsById(version)) {
            // It was deleted meanwhile, and its tag may have been released before it was written here.
            repository.insertIfAbsent(tag.name(), tag.tableName(), tag.branch(), tag.jobId(), tag.attempt());
        } else if (!isPresent) {
            log.warn(
                    "Tag {} of table {} had been removed. It is back, as version {} needs it.",
                    tag.name(),
                    tag.tableName(),
                    version);
        }
    }
}
