package io.windrow.engine.formats.contract;

import io.windrow.engine.table.Column;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableOptions;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.table.VideoLinks;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteMode;
import io.windrow.engine.table.WriteTarget;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A read-only view of the table that an import goes into. No other import of this process changes it meanwhile. */
public final class TargetTable {
    private final Warehouse warehouse;
    private final TableName name;
    private final WriteMode mode;

    /** The rows and Paimon options that a table has before an append. */
    public record Contents(TableSnapshot snapshot, Map<String, String> options) {}

    public TargetTable(Warehouse warehouse, TableName name, WriteMode mode) {
        this.warehouse = warehouse;
        this.name = name;
        this.mode = mode;
    }

    public TableName name() {
        return name;
    }

    /** Empty if the table does not exist yet. */
    public List<Column> columns() {
        return WriteTarget.columns(warehouse, name);
    }

    /** Empty unless the import appends to a table that exists. */
    public Optional<Contents> beforeAppend() {
        return Optional.ofNullable(mode == WriteMode.APPEND ? TableOptions.of(warehouse, name) : null)
                .map(options -> new Contents(new Snapshots(warehouse).resolve(SnapshotChoice.latest(name)), options));
    }

    /** For a format that can leave videos where they are. */
    public VideoLinks links() {
        return warehouse.links();
    }
}
