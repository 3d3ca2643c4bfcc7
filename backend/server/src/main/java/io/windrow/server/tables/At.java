package io.windrow.server.tables;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableName;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Query parameters that choose a snapshot; with none, the latest. */
record At(
        @Nullable Long snapshot,
        @Nullable String tag,
        @Nullable String branch) {
    SnapshotChoice of(String table) {
        if (snapshot != null && tag != null) {
            throw new WindrowException(ErrorCode.INVALID_REQUEST, "Both snapshot and tag are given. Keep one of them.");
        }
        return new SnapshotChoice(
                TableName.parse(table), Objects.requireNonNullElse(branch, SnapshotRef.MAIN_BRANCH), snapshot, tag);
    }
}
