package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.catalog.OverwriteOptions;
import io.windrow.engine.table.convert.IntegersAsDoubles;
import io.windrow.engine.table.convert.RowAdapter;
import io.windrow.engine.table.schema.TableColumns;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.utils.LazyField;
import org.jspecify.annotations.Nullable;

/**
 * Turns a table's integer columns into doubles, for a write that brings decimals. The new files are written in the
 * schema that the table is about to get, and the table is altered only just before their commit, so a write that
 * fails earlier changes nothing. Paimon casts the old files as it reads them, and a pinned version keeps its own schema.
 */
public final class TableWidening {
    private final Warehouse warehouse;
    private final TableName name;
    private final Progress progress;
    private final List<Column> after = new ArrayList<>();
    private final List<SchemaChange> changes = new ArrayList<>();
    private @Nullable Long checkedSnapshot;

    private TableWidening(Warehouse warehouse, TableName name, Progress progress) {
        this.warehouse = warehouse;
        this.name = name;
        this.progress = progress;
    }

    /**
     * Plans the widening that lets the table hold the given columns, or returns null if none is needed. A robot table
     * is never widened, because its metadata states each feature's type.
     */
    public static @Nullable TableWidening toHold(
            List<Column> given, Warehouse warehouse, TableName name, Progress progress) {
        FileStoreTable table = warehouse.tables().existing(name);
        if (table == null || OverwriteOptions.current(table).containsKey(Warehouse.ROBOT_OPTION)) {
            return null;
        }
        Map<String, Column> byName = given.stream().collect(Collectors.toMap(Column::name, column -> column));
        TableWidening widening = new TableWidening(warehouse, name, progress);
        for (Column own : TableColumns.of(table.schema())) {
            widening.add(own, byName.getOrDefault(own.name(), own));
        }
        return widening.changes.isEmpty() ? null : widening;
    }

    private void add(Column own, Column given) {
        List<List<String>> paths = IntegersAsDoubles.paths(own, given);
        if (!paths.isEmpty()) {
            after.add(IntegersAsDoubles.beside(own, given));
            paths.forEach(path ->
                    changes.add(SchemaChange.updateColumnType(path.toArray(String[]::new), DataTypes.DOUBLE(), true)));
        }
    }

    /** The table with the schema that it is about to get. The new files are written with it. */
    FileStoreTable foresee(FileStoreTable table) {
        TableSchema next;
        try {
            next = SchemaManager.generateTableSchema(
                    table.schema(), changes, new LazyField<>(() -> true), new LazyField<>(this::identifier));
        } catch (Catalog.ColumnAlreadyExistException | Catalog.ColumnNotExistException | RuntimeException e) {
            throw new WindrowException(
                    ErrorCode.SCHEMA_MISMATCH,
                    "The source has decimals in %s, which table '%s' cannot change to DOUBLE (%s). Import into a new table."
                            .formatted(Wording.names(names()), name, Wording.brief(e.getMessage())),
                    e);
        }
        requireExactIntegers(table);
        return table.copy(next);
    }

    /** Gives the table the schema that its new files were written in. */
    void apply(FileStoreTable foreseen) throws Exception {
        requireExactIntegers(foreseen);
        long id = foreseen.schema().id();
        if (!foreseen.schemaManager().schemaExists(id)) {
            warehouse.tables().catalog().alterTable(identifier(), changes, false);
        }
        if (!foreseen.schemaManager()
                .schema(id)
                .fields()
                .equals(foreseen.schema().fields())) {
            throw new WindrowException(
                    ErrorCode.CONFLICT,
                    "Table '%s' was altered while it was being written. Import again.".formatted(name));
        }
        progress.warn(
                "COLUMN_WIDENED",
                "The source has decimals in %s, so table '%s' now has doubles there. Pinned versions keep their integers."
                        .formatted(Wording.names(names()), name));
    }

    /**
     * Fails if a stored integer would be rounded as a double. It scans again only if another writer has committed
     * since.
     */
    private void requireExactIntegers(FileStoreTable table) {
        Long latest = table.snapshotManager().latestSnapshotId();
        if (Objects.equals(latest, checkedSnapshot)) {
            return;
        }
        TableSnapshot rows = new Snapshots(warehouse).resolve(SnapshotChoice.latest(name));
        UnaryOperator<InternalRow> check = RowAdapter.between(
                names().stream().map(rows::column).toList(),
                after,
                "table '%s', as the source's decimals need it,".formatted(name));
        try (RowCursor cursor = rows.scan(Scan.of(names())).reportingTo(progress)) {
            while (cursor.next()) {
                var unused = check.apply(cursor.row());
            }
        }
        checkedSnapshot = latest;
    }

    private List<String> names() {
        return after.stream().map(Column::name).toList();
    }

    private Identifier identifier() {
        return Identifier.create(name.database(), name.name());
    }
}
