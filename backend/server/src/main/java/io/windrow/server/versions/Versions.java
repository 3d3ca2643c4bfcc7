package io.windrow.server.versions;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Wording;
import io.windrow.engine.version.Draft;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Kinds;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.Samples;
import io.windrow.server.datasets.Dataset;
import io.windrow.server.datasets.Datasets;
import io.windrow.server.http.Clock;
import io.windrow.server.http.Ids;
import io.windrow.server.http.RecentLookups;
import io.windrow.server.idempotency.Writes;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.event.EventListener;
import org.springframework.data.domain.Limit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Finds, opens and deletes versions. */
@Service
public class Versions {
    private static final Duration DERIVED_LIFETIME = Duration.ofDays(30);
    private static final Duration PREVIEW_LIFETIME = Duration.ofDays(1);
    // A version's last use is stored at most this often, so reading samples rarely writes to the database.
    private static final Duration USE_PRECISION = Duration.ofHours(1);

    private final VersionRepository repository;
    private final Datasets datasets;
    private final Engine engine;
    private final Kinds kinds;
    private final PinTags tags;
    private final ObjectProvider<VersionUser> users;
    private final TransactionTemplate transaction;
    private final Cache<UUID, Manifest> manifests =
            Caffeine.newBuilder().maximumSize(1024).softValues().build();
    private final RecentLookups<Manifest> beingRead = RecentLookups.create();

    Versions(
            VersionRepository repository,
            Datasets datasets,
            Engine engine,
            Kinds kinds,
            PinTags tags,
            ObjectProvider<VersionUser> users,
            TransactionTemplate transaction) {
        this.repository = repository;
        this.datasets = datasets;
        this.engine = engine;
        this.kinds = kinds;
        this.tags = tags;
        this.users = users;
        this.transaction = transaction;
    }

    public Version get(String id) {
        return view(row(id));
    }

    /** Keeps the version from being deleted until the caller's transaction ends. */
    public void hold(String id) {
        var unused = find(id, repository::hold);
    }

    /** As {@link #hold}, but returns false if the version is gone. */
    public boolean holdIfPresent(UUID id) {
        return repository.hold(id).isPresent();
    }

    /** The version's samples, ready to read. */
    public Samples open(String id) {
        return engine.open(manifest(id));
    }

    public Manifest manifest(String id) {
        Writes.requireNoTransaction("Opening a version");
        return beingRead.get(id, this::noteUse);
    }

    private Manifest noteUse(String id) {
        Instant usedAt = find(id, repository::findUsedAt);
        UUID key = UUID.fromString(id);
        if (usedAt.isBefore(Clock.now().minus(USE_PRECISION))) {
            repository.markUsedUnlessLocked(key, Clock.now());
        }
        Manifest manifest = manifests.getIfPresent(key);
        if (manifest == null) {
            manifest = row(id).manifest();
            manifests.put(key, manifest);
        }
        return manifest;
    }

    /** The tables that some versions read without holding a tag, as a preview does. */
    public Set<String> unheldTables(String... ids) {
        return Stream.of(ids)
                .map(this::row)
                .filter(row -> row.datasetId() == null)
                .flatMap(row -> row.manifest().sources().stream())
                .map(SnapshotRef::table)
                .collect(Collectors.toSet());
    }

    /** The pinned version that was read or pinned last, to within an hour. */
    public Optional<Version> lastUsed() {
        return repository.findFirstByDatasetIdNotNullOrderByUsedAtDesc().map(this::view);
    }

    public Optional<Version> latest(Dataset dataset) {
        return repository.findLatest(dataset.id()).map(row -> row.view(dataset.name(), kinds));
    }

    Version numbered(Dataset dataset, String number) {
        Optional<Version> found = number.matches("\\d{1,9}")
                ? repository
                        .findByDatasetIdAndNumber(dataset.id(), Integer.parseInt(number))
                        .map(row -> row.view(dataset.name(), kinds))
                : number.equals("latest") ? latest(dataset) : Optional.empty();
        return found.orElseThrow(() -> new WindrowException(
                ErrorCode.NOT_FOUND,
                "Dataset '%s' has no version '%s'. Pin it, or give the number of one of its versions."
                        .formatted(dataset.name(), Wording.brief(number))));
    }

    List<Version> list(Dataset dataset, long before, int count) {
        int bound = (int) Math.max(0, Math.min(before, Integer.MAX_VALUE));
        return repository
                .findByDatasetIdAndNumberLessThanOrderByNumberDesc(dataset.id(), bound, Limit.of(count))
                .stream()
                .map(row -> row.view(dataset.name(), kinds))
                .toList();
    }

    /** Indexes a spec without tagging its snapshots. The same samples always get the same id. */
    public Version preview(Draft draft) {
        Writes.requireNoTransaction("Indexing a preview");
        Manifest manifest = draft.index(Progress.NONE);
        String json = manifest.toJson();
        UUID id = UUID.nameUUIDFromBytes(Digest.of(json).getBytes(StandardCharsets.UTF_8));
        repository.savePreview(id, manifest.spec().toString(), json, manifest.fingerprint());
        return get(id.toString());
    }

    VersionRow row(String id) {
        return find(id, repository::findById);
    }

    void delete(String id) {
        transaction.executeWithoutResult(status -> remove(find(id, repository::findLockedById)));
        afterDeletion();
    }

    @EventListener(Datasets.Deleted.class)
    void afterDeletion() {
        beingRead.invalidateAll();
        tags.sweep();
    }

    @EventListener
    void deleteAll(Datasets.Deleting event) {
        repository.findLockedByDatasetId(event.dataset().id()).forEach(this::remove);
        repository.flush();
    }

    @Scheduled(initialDelayString = "1m", fixedDelayString = "1h")
    void expire() {
        Instant now = Clock.now();
        for (UUID id : repository.findUnused(now.minus(DERIVED_LIFETIME), now.minus(PREVIEW_LIFETIME))) {
            transaction.executeWithoutResult(status -> repository
                    .findLockedById(id)
                    .filter(row -> userOf(row).isEmpty())
                    .ifPresent(repository::delete));
        }
        afterDeletion();
    }

    private void remove(VersionRow row) {
        Optional<String> user = userOf(row);
        if (user.isPresent()) {
            throw new WindrowException(
                    ErrorCode.IN_USE,
                    "Cannot delete %s while %s uses it. Delete that first."
                            .formatted(view(row).label(), user.get()));
        }
        repository.delete(row);
    }

    private Optional<String> userOf(VersionRow row) {
        return users.stream().flatMap(user -> user.userOf(row.id()).stream()).findFirst();
    }

    private Version view(VersionRow row) {
        return row.view(
                Optional.ofNullable(row.datasetId())
                        .flatMap(datasets::find)
                        .map(Dataset::name)
                        .orElse(null),
                kinds);
    }

    private static <T> T find(String id, Function<UUID, Optional<T>> finder) {
        return Ids.find(
                "version", id, finder, "It may have been deleted or have expired; list the dataset's versions.");
    }
}
