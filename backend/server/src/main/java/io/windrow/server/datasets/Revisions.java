package io.windrow.server.datasets;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Component;

/** Keeps every saved definition. */
@Component
class Revisions {
    private final RevisionRepository repository;

    Revisions(RevisionRepository repository) {
        this.repository = repository;
    }

    /** Stores the dataset's current definition. Call it in the transaction that saved the dataset, after the flush. */
    void record(DatasetRow dataset, @Nullable String author) {
        repository.saveAndFlush(dataset.asRevision(author));
    }

    List<Revision> list(Dataset dataset, long before, int count) {
        return repository
                .findByDatasetIdAndRevisionLessThanOrderByRevisionDesc(dataset.id(), before, Limit.of(count))
                .stream()
                .map(RevisionRow::view)
                .toList();
    }

    Revision get(Dataset dataset, long revision) {
        return repository
                .findById(new RevisionRow.Key(dataset.id(), revision))
                .map(RevisionRow::view)
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.NOT_FOUND,
                        "Dataset '%s' has no revision %d. Choose one from 1 to %d."
                                .formatted(dataset.name(), revision, dataset.revision())));
    }
}
