package io.windrow.engine.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.windrow.engine.table.pypaimon.PypaimonLayout;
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
 * @param pypaimon null for most tables, and in every manifest of a release that did not read it
 */
public record SnapshotRef(
        String table,
        String branch,
        long snapshot,
        String snapshotUuid,
        long schemaId,
        long schemaTime,
        String access,
        @Nullable String tag,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable PypaimonLayout pypaimon) {
    public static final String MAIN_BRANCH = "main";

    public SnapshotRef(
            String table,
            String branch,
            long snapshot,
            String snapshotUuid,
            long schemaId,
            long schemaTime,
            String access,
            @Nullable String tag) {
        this(table, branch, snapshot, snapshotUuid, schemaId, schemaTime, access, tag, null);
    }

    /** A digest that is equal for two references that give the same rows. The tag is not part of it. */
    public String identity() {
        String stored = Digest.of(table, branch, snapshot, snapshotUuid, schemaId, schemaTime, access);
        return pypaimon == null ? stored : Digest.of(stored, pypaimon.digest());
    }

    public static boolean areAlike(List<SnapshotRef> some, List<SnapshotRef> others) {
        return some.stream()
                .map(SnapshotRef::identity)
                .toList()
                .equals(others.stream().map(SnapshotRef::identity).toList());
    }

    public SnapshotRef withTag(String other) {
        return new SnapshotRef(table, branch, snapshot, snapshotUuid, schemaId, schemaTime, access, other, pypaimon);
    }
}
