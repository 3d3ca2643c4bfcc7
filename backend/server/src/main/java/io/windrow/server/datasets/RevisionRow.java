package io.windrow.server.datasets;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Objects;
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
    /** The spec's text, in rows of earlier releases. Newer rows have {@code packed}. */
    private @Nullable String spec;

    private byte @Nullable [] packed;
    private @Nullable Long base;
    private @Nullable String description;
    private @Nullable String author;
    private Instant createdAt;

    protected RevisionRow() {}

    RevisionRow(Dataset dataset, byte[] packed, long base, @Nullable String author) {
        this.datasetId = dataset.id();
        this.revision = dataset.revision();
        this.kind = dataset.kind();
        this.packed = packed;
        this.base = base;
        this.description = dataset.description();
        this.author = author;
        this.createdAt = dataset.updatedAt();
    }

    long revision() {
        return revision;
    }

    /** The revision from which the specs must be unpacked, one after another, to get this one's. */
    long base() {
        return Objects.requireNonNullElse(base, revision);
    }

    /** The spec's text, given that of the revision before. */
    String spec(String before) {
        return packed == null
                ? Objects.requireNonNull(spec)
                : PackedSpecs.unpack(packed, base() == revision ? "" : before);
    }

    Revision view(String text) {
        return new Revision(revision, kind, JsonMapper.shared().readTree(text), description, author, createdAt);
    }
}
