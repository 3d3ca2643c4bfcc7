package io.windrow.server.datasets;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A dataset's definition as one save left it. */
@Entity
@Table(name = "dataset_revision")
@IdClass(RevisionRow.Key.class)
class RevisionRow {

    record Key(UUID datasetId, long revision) {}

    @Id
    private UUID datasetId;

    @Id
    private long revision;

    private String kind;
    private String spec;
    private @Nullable String description;
    private @Nullable String author;
    private Instant createdAt;

    protected RevisionRow() {}

    /** @param spec the text that the dataset stores, which keeps its spelling of numbers */
    RevisionRow(Dataset dataset, String spec, @Nullable String author) {
        this.datasetId = dataset.id();
        this.revision = dataset.revision();
        this.kind = dataset.kind();
        this.spec = spec;
        this.description = dataset.description();
        this.author = author;
        this.createdAt = dataset.updatedAt();
    }

    Revision view() {
        return new Revision(revision, kind, JsonMapper.shared().readTree(spec), description, author, createdAt);
    }
}
