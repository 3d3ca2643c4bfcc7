package io.windrow.server.versions;

import io.windrow.engine.kind.Facts;
import io.windrow.engine.version.Kinds;
import io.windrow.engine.version.Manifest;
import io.windrow.server.http.Clock;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

@Entity
@Table(name = "version")
class VersionRow {
    @Id
    private UUID id;

    private @Nullable UUID datasetId;
    private @Nullable Integer number;
    private @Nullable UUID parentId;
    private String definition;
    private String manifest;
    private String fingerprint;
    private @Nullable String message;
    private @Nullable String author;
    private Instant createdAt;

    @SuppressWarnings("UnusedVariable") // Queries read it.
    private Instant usedAt;

    protected VersionRow() {}

    VersionRow(
            UUID datasetId,
            @Nullable Integer number,
            @Nullable UUID parentId,
            JsonNode definition,
            Manifest manifest,
            @Nullable String message,
            @Nullable String author) {
        this.id = UUID.randomUUID();
        this.datasetId = datasetId;
        this.number = number;
        this.parentId = parentId;
        this.definition = definition.toString();
        this.manifest = manifest.toJson();
        this.fingerprint = manifest.fingerprint();
        this.message = message;
        this.author = author;
        this.createdAt = Clock.now();
        this.usedAt = createdAt;
    }

    UUID id() {
        return id;
    }

    @Nullable
    UUID datasetId() {
        return datasetId;
    }

    String fingerprint() {
        return fingerprint;
    }

    ObjectNode definition() {
        return (ObjectNode) JsonMapper.shared().readTree(definition);
    }

    Manifest manifest() {
        return Manifest.fromJson(manifest);
    }

    Version view(@Nullable String dataset, Kinds kinds) {
        Manifest parsed = manifest();
        Facts facts = parsed.learnt();
        return new Version(
                id,
                dataset,
                number,
                parentId,
                parsed.kind(),
                parsed.spec(),
                fingerprint,
                parsed.numSamples(),
                facts.splits(),
                facts.dropped(),
                facts.lengths(),
                facts.report(),
                parsed.sources().stream().map(Version.VersionSource::of).toList(),
                parsed.columns(),
                message,
                createdAt,
                author,
                List.copyOf(kinds.capabilities(parsed)),
                facts.alignment());
    }
}
