package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.catalog.OverwriteOptions;
import io.windrow.engine.table.schema.TableColumns;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.jspecify.annotations.Nullable;

/** Checks and inspects the table that an import will write to, before a {@link TableWriter} is opened. */
public final class WriteTarget {
    static final String ROWS_PROPERTY = "windrow.rows";
    static final String USER_PREFIX = "windrow-import-";

    private WriteTarget() {}

    /** Refuses a table that this mode cannot write to. */
    public static void check(Warehouse warehouse, TableName name, WriteMode mode) {
        check(warehouse.tables().existing(name), name, mode);
    }

    /** The table's stored columns, or an empty list if the table is absent. */
    public static List<Column> columns(Warehouse warehouse, TableName name) {
        FileStoreTable table = warehouse.tables().existing(name);
        return table == null ? List.of() : TableColumns.of(table.schema());
    }

    /** What an earlier attempt of this job committed, so that a retry need not read its source again. */
    public static Optional<WriteResult> committedBy(Warehouse warehouse, TableName name, String jobId) {
        FileStoreTable table = warehouse.tables().existing(name);
        return table == null ? Optional.empty() : committedBy(table, jobId);
    }

    static Optional<WriteResult> committedBy(FileStoreTable table, String jobId) {
        return table.snapshotManager()
                .latestSnapshotOfUser(commitUser(jobId))
                .map(snapshot -> new WriteResult(
                        snapshot.id(), Long.parseLong(snapshot.properties().get(ROWS_PROPERTY))));
    }

    /**
     * Writes the options that a job's commit carries into the table's schema. It is safe to repeat, so a retried job
     * can finish this step.
     */
    public static void adoptOptions(Warehouse warehouse, TableName name, String jobId) {
        FileStoreTable table = warehouse.tables().load(name, SnapshotRef.MAIN_BRANCH);
        table.snapshotManager()
                .latestSnapshotOfUser(commitUser(jobId))
                .ifPresent(commit -> OverwriteOptions.adopt(warehouse.tables(), name, table, commit));
    }

    static String commitUser(String jobId) {
        return USER_PREFIX + jobId;
    }

    static void check(@Nullable FileStoreTable table, TableName name, WriteMode mode) {
        if (name.database().equals(Catalog.SYSTEM_DATABASE_NAME)) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST, "Paimon reserves the database of '%s'. Choose another.".formatted(name));
        }
        if (table == null) {
            return;
        }
        if (mode == WriteMode.CREATE) {
            throw new WindrowException(
                    ErrorCode.ALREADY_EXISTS,
                    "Table '%s' already exists. Choose another name, or set mode to append or overwrite."
                            .formatted(name));
        }
        if (!table.primaryKeys().isEmpty() || table.bucketMode() != BucketMode.BUCKET_UNAWARE) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "Table '%s' has a primary key or buckets, so it cannot keep rows in order. Import into a new table."
                            .formatted(name));
        }
    }
}
