package io.windrow.engine.table;

import org.jspecify.annotations.Nullable;

/** Which snapshot a definition asks for: the one numbered, the one tagged, or else the latest. */
public record SnapshotChoice(
        TableName table,
        String branch,
        @Nullable Long snapshot,
        @Nullable String tag) {
    public static SnapshotChoice latest(TableName table) {
        return new SnapshotChoice(table, SnapshotRef.MAIN_BRANCH, null, null);
    }
}
