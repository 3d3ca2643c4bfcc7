package io.windrow.server.datasets;

import io.windrow.server.http.Clock;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Entity
@Table(name = "dataset")
class DatasetRow {
    @Id
    private UUID id;

    private String name;
    private String kind;
    private String spec;
    private @Nullable String description;
    private long revision;
    private long marks;
    private int lastNumber;
    private Instant createdAt;
    private Instant updatedAt;

    protected DatasetRow() {}

    DatasetRow(String name, String kind, JsonNode spec, @Nullable String description) {
        this.id = UUID.randomUUID();
        this.name = name;
        this.kind = kind;
        this.spec = spec.toString();
        this.description = description;
        this.revision = 1;
        this.createdAt = Clock.now();
        this.updatedAt = createdAt;
    }

    void edit(String newKind, JsonNode newSpec, @Nullable String newDescription) {
        kind = newKind;
        spec = newSpec.toString();
        description = newDescription == null ? description : newDescription;
        revision++;
        updatedAt = Clock.now();
    }

    boolean isRevision(Dataset seen) {
        return id.equals(seen.id()) && revision == seen.revision();
    }

    long marks() {
        return marks;
    }

    void countMarking() {
        marks++;
    }

    int takeVersionNumber() {
        return ++lastNumber;
    }

    String specText() {
        return spec;
    }

    Dataset view() {
        return new Dataset(
                id, name, kind, JsonMapper.shared().readTree(spec), description, revision, createdAt, updatedAt);
    }
}
