package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.Table;
import org.jspecify.annotations.Nullable;

/** What can be known about a table before writing to it. */
public final class WriteTarget {
    static final String ROWS_PROPERTY = "windrow.rows";

    private WriteTarget() {}

    /** Refuses a table that this mode cannot write to. */
    public static void check(Warehouse warehouse, TableName name, WriteMode mode) {
        check(existing(warehouse, name), name, mode);
    }

    /** None if the table is absent. */
    public static List<Column> columns(Warehouse warehouse, TableName name) {
        FileStoreTable table = existing(warehouse, name);
        return table == null ? List.of() : TableColumns.of(table.schema());
    }

    /** What an earlier attempt of this job committed, so that a retry need not read its source again. */
    public static Optional<WriteResult> committedBy(Warehouse warehouse, TableName name, String jobId) {
        FileStoreTable table = existing(warehouse, name);
        return table == null ? Optional.empty() : committedBy(table, jobId);
    }

    static Optional<WriteResult> committedBy(FileStoreTable table, String jobId) {
        return table.snapshotManager()
                .latestSnapshotOfUser(commitUser(jobId))
                .map(snapshot -> new WriteResult(
                        snapshot.id(), Long.parseLong(snapshot.properties().get(ROWS_PROPERTY))));
    }

    /** Gives a table the options of the job that overwrote it. The commit carries them, so a retry can finish this. */
    public static void adoptOptions(Warehouse warehouse, TableName name, String jobId) {
        FileStoreTable table = warehouse.load(name, SnapshotRef.MAIN_BRANCH);
        table.snapshotManager()
                .latestSnapshotOfUser(commitUser(jobId))
                .ifPresent(commit -> OverwriteOptions.adopt(warehouse, name, table, commit));
    }

    /** From the schema's file, since a REST catalog stamps a schema with the time at which it is asked for. */
    static long schemaTime(FileStoreTable table) {
        return table.schemaManager().schema(table.schema().id()).timeMillis();
    }

    static String commitUser(String jobId) {
        return "windrow-import-" + jobId;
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

    /** The table, unless it is absent or counts as absent. */
    static @Nullable FileStoreTable existing(Warehouse warehouse, TableName name) {
        FileStoreTable table = find(warehouse.catalog(), name);
        return table == null || TableClaim.isUnborn(table) ? null : table;
    }

    static @Nullable FileStoreTable find(Catalog catalog, TableName name) {
        Table table;
        try {
            table = catalog.getTable(Identifier.create(name.database(), name.name()));
        } catch (Catalog.TableNotExistException e) {
            return null;
        } catch (RuntimeException e) {
            throw CatalogFailures.explain(e, "table '" + name + "'");
        }
        if (table instanceof FileStoreTable files) {
            return files;
        }
        throw new WindrowException(
                ErrorCode.INVALID_REQUEST, "'%s' is not a Paimon data table. Name another table.".formatted(name));
    }
}
