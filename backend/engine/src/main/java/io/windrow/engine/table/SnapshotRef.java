package io.windrow.engine.table;

import io.windrow.engine.value.Digest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot of a table, as a manifest stores it.
 *
 * @param snapshotUuid tells the snapshot from a later one with the same id, after a rollback
 * @param schemaTime tells the schema from a later one with the same id
 * @param access a digest of the catalog's row filters and column masks, or empty when it has none
 * @param tag the tag that the snapshot is read through; not part of its identity
 */
public record SnapshotRef(
        String table,
        String branch,
        long snapshot,
        String snapshotUuid,
        long schemaId,
        long schemaTime,
        String access,
        @Nullable String tag) {
    public static final String MAIN_BRANCH = "main";

    /** Equal for sources that hold the same rows. */
    public String identity() {
        return Digest.of(table, branch, snapshot, snapshotUuid, schemaId, schemaTime, access);
    }

    public static boolean areAlike(List<SnapshotRef> some, List<SnapshotRef> others) {
        return some.stream()
                .map(SnapshotRef::identity)
                .toList()
                .equals(others.stream().map(SnapshotRef::identity).toList());
    }

    public SnapshotRef withTag(String other) {
        return new SnapshotRef(table, branch, snapshot, snapshotUuid, schemaId, schemaTime, access, other);
    }
}
