package io.windrow.server.versions;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.kind.Capability;
import io.windrow.engine.kind.ColumnAlignment;
import io.windrow.engine.kind.Lengths;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.table.SnapshotRef;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An immutable set of samples. A pinned version has a {@code number}, a derived one a {@code parent},
 * and a preview no {@code dataset}.
 *
 * @param spec in normal form
 * @param splits each split's number of samples, kept or not
 * @param dropped the rows that each filter of a sequences version dropped
 * @param report the rows and edges that a temporal version's tables could not give
 * @param columns those of a batch, in order
 * @param capabilities what it can do beyond serving samples
 * @param alignment for each column of a spec's align, how well it fits the rows' times
 */
public record Version(
        UUID id,
        @Nullable String dataset,
        @Nullable Integer number,
        @Nullable UUID parent,
        String kind,
        JsonNode spec,
        String fingerprint,
        long numSamples,
        @Nullable Map<String, Long> splits,
        @Nullable List<Long> dropped,
        @Nullable Lengths lengths,
        @Nullable JsonNode report,
        List<VersionSource> sources,
        List<OutputField> columns,
        @Nullable String message,
        Instant createdAt,
        @Nullable String author,
        List<Capability> capabilities,
        @Nullable Map<String, ColumnAlignment> alignment) {

    public record VersionSource(String table, String branch, long snapshot, String snapshotUuid, long schemaId) {
        static VersionSource of(SnapshotRef source) {
            return new VersionSource(
                    source.table(), source.branch(), source.snapshot(), source.snapshotUuid(), source.schemaId());
        }
    }

    /** Refuses a preview, whose snapshots may expire at any time. */
    public void requirePinned(String toDo) {
        if (dataset == null) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "Cannot %s %s, which holds no snapshot. Save the spec as a dataset and pin it."
                            .formatted(toDo, label()));
        }
    }

    /** The version in a sentence. */
    public String label() {
        if (dataset == null) {
            return "preview " + id;
        }
        return number == null
                ? "derived version %s of dataset '%s'".formatted(id, dataset)
                : "version %d of dataset '%s'".formatted(number, dataset);
    }
}
