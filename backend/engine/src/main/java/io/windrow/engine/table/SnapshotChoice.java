package io.windrow.engine.table;

import org.jspecify.annotations.Nullable;

/** The snapshot that a spec asks for: by number, by tag, or the latest if both are null. */
public record SnapshotChoice(
        TableName table,
        String branch,
        @Nullable Long snapshot,
        @Nullable String tag) {
    public static SnapshotChoice latest(TableName table) {
        return new SnapshotChoice(table, SnapshotRef.MAIN_BRANCH, null, null);
    }
}
