package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.table.catalog.OverwriteOptions;
import io.windrow.engine.table.catalog.Tables;
import io.windrow.engine.table.pypaimon.PypaimonLayout;
import io.windrow.engine.table.pypaimon.RobotInfo;
import io.windrow.engine.table.read.ScanSplits;
import io.windrow.engine.value.ValueWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Describes the catalog's tables, whichever engine wrote them. */
public final class TableInspector {
    private final Tables tables;
    private final Snapshots snapshots;

    /**
     * A table as it is now.
     *
     * @param snapshot null before its first commit
     * @param rowIds whether datasets can be defined on it
     * @param robot {@code fps}, {@code robot_type} and {@code features}, or a missing node
     */
    public record Description(
            TableName name, @Nullable Long snapshot, long rows, List<Column> columns, boolean rowIds, JsonNode robot) {}

    /**
     * One snapshot in a table's history.
     *
     * @param user Paimon's name for the writer
     * @param madeBy null unless an import or a restore made it
     */
    public record TableCommit(
            long id,
            String kind,
            Instant time,
            long schemaId,
            String user,
            @Nullable CommitNote madeBy) {}

    /** A row as JSON, with a number that a later page can start after. */
    public record NumberedRow(long number, ObjectNode values) {}

    public TableInspector(Warehouse warehouse) {
        this.tables = warehouse.tables();
        this.snapshots = new Snapshots(warehouse);
    }

    /**
     * The names of all tables. {@link #find} may still give nothing for one, such as a table that an import is
     * creating.
     */
    public List<TableName> names() {

        List<TableName> names = new ArrayList<>();
        for (String database : tables.databases()) {
            try {
                tables.catalog().listTables(database).stream()
                        .filter(table -> TableName.isValid(database, table))
                        .forEach(table -> names.add(new TableName(database, table)));
            } catch (Catalog.DatabaseNotExistException e) {
                // It was dropped while the list was being made.
            }
        }
        return names;
    }

    public Optional<Description> find(TableName name) {
        return tables.find(name, SnapshotRef.MAIN_BRANCH).map(table -> describe(name, table));
    }

    public Description describe(TableName name) {
        return describe(name, tables.load(name, SnapshotRef.MAIN_BRANCH));
    }

    private Description describe(TableName name, FileStoreTable table) {
        Long snapshot = table.snapshotManager().latestSnapshotId();
        long rows = ScanSplits.rowCount(
                table.newReadBuilder().dropStats().newScan().plan().splits());
        return new Description(
                name,
                snapshot,
                rows,
                PypaimonLayout.columns(table.schema(), layout(name, table)),
                TableSnapshot.hasRowIds(table),
                RobotInfo.of(snapshots.companions(name, OverwriteOptions.current(table), null)));
    }

    /**
     * Null if the table's task list is invalid, so that one such table does not break the list of tables. Reading its
     * rows reports the fault.
     */
    private @Nullable PypaimonLayout layout(TableName name, FileStoreTable table) {
        try {
            return PypaimonLayout.of(table.schema(), snapshots.companions(name, table.options(), null));
        } catch (WindrowException e) {
            if (e.code() != ErrorCode.INVALID_DATA) {
                throw e;
            }
            return null;
        }
    }

    /** Up to {@code count} unexpired commits whose ids are below {@code before}, newest first. */
    public List<TableCommit> commits(TableName name, long before, int count) {
        FileStoreTable table = tables.load(name, SnapshotRef.MAIN_BRANCH);
        long latest = Objects.requireNonNullElse(table.snapshotManager().latestSnapshotId(), 0L);
        return LongStream.iterate(Math.min(latest, before - 1), id -> id > 0, id -> id - 1)
                .mapToObj(id -> Snapshots.unexpired(table, id))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .limit(count)
                .map(snapshot -> new TableCommit(
                        snapshot.id(),
                        snapshot.commitKind().name().toLowerCase(Locale.ROOT),
                        Instant.ofEpochMilli(snapshot.timeMillis()),
                        snapshot.schemaId(),
                        snapshot.commitUser(),
                        CommitNote.of(snapshot)))
                .toList();
    }

    /** A page of rows, with all columns if none is named. */
    public List<NumberedRow> rows(
            SnapshotChoice choice, List<String> columns, @Nullable String where, long after, int count) {
        if (isEmpty(choice)) {
            return List.of();
        }
        TableSnapshot table = snapshots.resolve(choice);
        List<String> names = columns.isEmpty() ? List.copyOf(table.columnNames()) : known(table, columns);
        try {
            Filter filter = where == null ? null : Filter.parse(where, table.filterable());
            return rows(table, Scan.of(names).where(filter).rowIds(Math.max(0, after + 1), Long.MAX_VALUE), count);
        } catch (IllegalArgumentException e) {
            throw WindrowException.field(ErrorCode.INVALID_REQUEST, "/where", "where is not valid. " + e.getMessage());
        }
    }

    /** A page of all files, or of a sample of them that the seed picks. */
    public List<TableFiles.TableFile> files(
            SnapshotChoice choice, List<String> columns, @Nullable Integer sample, long seed, String after, int count) {
        if (isEmpty(choice)) {
            return List.of();
        }
        TableSnapshot table = snapshots.resolve(choice);
        return new TableFiles(table, known(table, columns)).list(sample, seed, after, count);
    }

    private static List<NumberedRow> rows(TableSnapshot table, Scan scan, int count) {
        RowType type = table.filterable().project(scan.columns());
        List<NumberedRow> rows = new ArrayList<>();
        try (RowCursor cursor = table.scan(scan)) {
            while (rows.size() < count && cursor.next()) {
                ObjectNode values = JsonNodeFactory.instance.objectNode();
                if (table.hasRowIds()) {
                    values.set(TableSnapshot.ROW_ID, ValueWriter.integer(cursor.rowId()));
                }
                rows.add(new NumberedRow(cursor.rowId(), values.setAll(ValueWriter.struct(cursor.row(), type))));
            }
        }
        return rows;
    }

    private boolean isEmpty(SnapshotChoice choice) {
        return choice.snapshot() == null
                && choice.tag() == null
                && tables.load(choice.table(), choice.branch()).latestSnapshot().isEmpty();
    }

    private static List<String> known(TableSnapshot table, List<String> columns) {
        columns.forEach(name -> table.requireColumn(name, "/columns"));
        return columns.stream().distinct().toList();
    }
}
