package io.windrow.server.datasets;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Component;

/** Keeps every saved definition, most of them as the difference from the one before. */
@Component
class Revisions {
    private static final int SMALLEST_ROW_BYTES = 128;

    private final RevisionRepository repository;

    Revisions(RevisionRepository repository) {
        this.repository = repository;
    }

    /**
     * Stores a dataset's current definition. Call it in the transaction that saved the dataset, after the flush.
     *
     * @param spec the text that the dataset stores, which keeps its spelling of numbers
     * @param before the text that it stored until now, or "" for a new dataset
     */
    void record(Dataset dataset, String spec, String before, @Nullable String author) {
        long revision = dataset.revision();
        byte[] alone = PackedSpecs.pack(spec, "");
        // A whole spec is stored again only when the rows since the last one take as much room. So history stays
        // within twice the size of its edits, and reading a revision unpacks a bounded share of it.
        RevisionRow row = repository
                .findById(new RevisionRow.Key(dataset.id(), revision - 1))
                .filter(last -> (revision - last.base()) * SMALLEST_ROW_BYTES < alone.length)
                .map(last -> new RevisionRow(dataset, PackedSpecs.pack(spec, before), last.base(), author))
                .orElseGet(() -> new RevisionRow(dataset, alone, revision, author));
        repository.saveAndFlush(row);
    }

    /** Newest first. */
    List<Revision> list(Dataset dataset, long before, int count) {
        List<RevisionRow> wanted =
                repository.findByDatasetIdAndRevisionLessThanOrderByRevisionDesc(dataset.id(), before, Limit.of(count));
        return wanted.isEmpty() ? List.of() : unpack(dataset, wanted.get(wanted.size() - 1), wanted.get(0));
    }

    private List<Revision> unpack(Dataset dataset, RevisionRow oldest, RevisionRow newest) {
        Deque<Revision> revisions = new ArrayDeque<>();
        String spec = "";
        for (RevisionRow row : repository.findByDatasetIdAndRevisionBetweenOrderByRevision(
                dataset.id(), oldest.base(), newest.revision())) {
            spec = row.spec(spec);
            if (row.revision() >= oldest.revision()) {
                revisions.addFirst(row.view(spec));
            }
        }
        return List.copyOf(revisions);
    }

    Revision get(Dataset dataset, long revision) {
        return repository
                .findById(new RevisionRow.Key(dataset.id(), revision))
                .map(row -> unpack(dataset, row, row).get(0))
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.NOT_FOUND,
                        "Dataset '%s' has no revision %d. Choose one from 1 to %d."
                                .formatted(dataset.name(), revision, dataset.revision())));
    }
}
