package io.windrow.server.datasets;

import io.windrow.engine.curation.CurationMerge;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.TableName;
import io.windrow.engine.value.Wording;
import io.windrow.engine.version.CuratedSpec;
import io.windrow.engine.version.Kinds;
import io.windrow.server.idempotency.Writes;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

/** Keeps the datasets' definitions. */
@Service
public class Datasets {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,119}");

    private final DatasetRepository repository;
    private final Revisions revisions;
    private final KeptGroups kept;
    private final Kinds kinds;
    private final ApplicationEventPublisher events;
    private final Writes writes;
    private final TransactionTemplate transactions;
    private final EditQueue queue = new EditQueue();

    /** Published inside the transaction that deletes a dataset. A listener may refuse by throwing. */
    public record Deleting(Dataset dataset) {}

    /** Published once that transaction has committed and given its connection back. */
    public record Deleted() {}

    Datasets(
            DatasetRepository repository,
            Revisions revisions,
            KeptGroups kept,
            Kinds kinds,
            ApplicationEventPublisher events,
            Writes writes,
            TransactionTemplate transactions) {
        this.writes = writes;
        this.transactions = transactions;
        this.kept = kept;
        this.revisions = revisions;
        this.repository = repository;
        this.kinds = kinds;
        this.events = events;
    }

    public Dataset create(
            String name, String kind, JsonNode spec, @Nullable String description, @Nullable String author) {
        if (!NAME.matcher(name).matches()) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/name",
                    "name is '%s'. Use up to 120 letters, digits, '_', '-' or '.', starting with a letter or digit."
                            .formatted(Wording.brief(name)));
        }
        check(kind, spec);
        try {
            return writes.commit(() -> saved(new DatasetRow(name, kind, spec, description), "", author));
        } catch (DataIntegrityViolationException e) {
            throw WindrowException.field(
                    ErrorCode.ALREADY_EXISTS,
                    "/name",
                    "A dataset named '%s' already exists. Choose another name, or edit that one.".formatted(name));
        }
    }

    public Optional<Dataset> find(String name) {
        return repository.findByName(name).map(DatasetRow::view);
    }

    public Dataset get(String name) {
        return find(name).orElseThrow(() -> missing(name));
    }

    public Optional<Dataset> find(UUID id) {
        return repository.findById(id).map(DatasetRow::view);
    }

    /** Keeps the dataset from being edited, pinned or deleted until the caller's transaction ends. */
    public void lock(UUID id, String name) {
        locked(id, name);
    }

    /** Takes the number for a new version, in the caller's transaction. */
    public int takeVersionNumber(UUID id, String name) {
        return locked(id, name).takeVersionNumber();
    }

    /** The datasets that read a table now. One that cannot be pinned as it stands reads none. */
    public List<Dataset> reading(TableName table) {
        return repository.findBySpecContainingOrderByName(table.toString()).stream()
                .map(DatasetRow::view)
                .filter(dataset -> reads(dataset, table))
                .toList();
    }

    private boolean reads(Dataset dataset, TableName table) {
        try {
            return kinds.sources(dataset.kind(), dataset.spec()).stream()
                    .anyMatch(source -> source.table().equals(table.toString()));
        } catch (WindrowException e) {
            if (e.code().status() >= 500) {
                throw e;
            }
            return false;
        }
    }

    List<Dataset> list(String after, int count) {
        return repository.findByNameGreaterThanOrderByName(after, Limit.of(count)).stream()
                .map(DatasetRow::view)
                .toList();
    }

    public Dataset edit(
            String name,
            @Nullable String kind,
            JsonNode spec,
            @Nullable String description,
            @Nullable String ifMatch,
            @Nullable String author) {
        return queue.inTurn(name, () -> {
            Dataset seen = get(name);
            requireMatch(seen, ifMatch);
            String newKind = Objects.requireNonNullElse(kind, seen.kind());
            check(newKind, spec);
            return writes.commit(() -> {
                DatasetRow row = lockUnchanged(seen);
                String before = row.specText();
                row.edit(newKind, spec, description);
                return saved(row, before, author);
            });
        });
    }

    Dataset curate(String name, CurationEdits edits, @Nullable String author) {
        return queue.inTurn(name, () -> {
            long marks = activity(name).marks();
            Dataset seen = get(name);
            CurationMerge.Outcome outcome = edits.applyTo(seen, kinds, () -> kept.of(seen));
            JsonNode spec = outcome.change().applyTo(seen.spec());
            boolean changes = !spec.equals(seen.spec());
            if (changes) {
                check(seen.kind(), spec);
            }
            return writes.commit(() -> {
                DatasetRow row = lockUnchanged(seen);
                if (row.marks() != marks) {
                    throw new EditQueue.Overtaken();
                }
                if (kept.change(seen, outcome.unmarked(), outcome.marked())) {
                    row.countMarking();
                }
                if (!changes) {
                    return seen;
                }
                String before = row.specText();
                row.edit(seen.kind(), spec, null);
                return saved(row, before, author);
            });
        });
    }

    DatasetActivity activity(String name) {
        return repository.findActivityByName(name).orElseThrow(() -> missing(name));
    }

    /** How many samples a pin would give now. */
    long countSamples(String name) {
        Dataset dataset = get(name);
        JsonNode spec = kinds.curated(dataset.kind(), dataset.spec())
                .map(CuratedSpec::forCounting)
                .orElse(dataset.spec());
        return kinds.draft(dataset.kind(), spec).index(Progress.NONE).numSamples();
    }

    private void check(String kind, JsonNode spec) {
        Writes.requireNoTransaction("Checking a spec");
        kinds.draft(kind, spec);
    }

    private Dataset saved(DatasetRow row, String specBefore, @Nullable String author) {
        Dataset dataset = repository.saveAndFlush(row).view();
        revisions.record(dataset, row.specText(), specBefore, author);
        return dataset;
    }

    void delete(String name, @Nullable String ifMatch) {
        transactions.executeWithoutResult(status -> {
            DatasetRow row = locked(name);
            requireMatch(row.view(), ifMatch);
            events.publishEvent(new Deleting(row.view()));
            repository.delete(row);
        });
        events.publishEvent(new Deleted());
    }

    private DatasetRow locked(UUID id, String name) {
        return repository.findLockedById(id).orElseThrow(() -> missing(name));
    }

    private DatasetRow locked(String name) {
        return repository.findLockedByName(name).orElseThrow(() -> missing(name));
    }

    private DatasetRow lockUnchanged(Dataset seen) {
        DatasetRow row = locked(seen.name());
        if (!row.isRevision(seen)) {
            throw new EditQueue.Overtaken();
        }
        return row;
    }

    private static void requireMatch(Dataset dataset, @Nullable String ifMatch) {
        String current = dataset.entityTag();
        if (ifMatch != null
                && Arrays.stream(ifMatch.split(",")).map(String::strip).noneMatch(Set.of("*", current)::contains)) {
            throw new WindrowException(
                    ErrorCode.STALE,
                    "Dataset '%s' has changed: If-Match is %s, and its ETag is now %s. Read it again and redo the edit."
                            .formatted(dataset.name(), Wording.brief(ifMatch), current));
        }
    }

    private static WindrowException missing(String name) {
        return new WindrowException(
                ErrorCode.NOT_FOUND,
                "There is no dataset '%s'. Check the name in the list of datasets.".formatted(Wording.brief(name)));
    }
}
