package io.windrow.engine.table;

import io.windrow.engine.table.catalog.OverwriteOptions;
import java.util.Map;
import org.apache.paimon.table.FileStoreTable;
import org.jspecify.annotations.Nullable;

/** A table's options as they are now, which may be newer than its latest snapshot's. */
public final class TableOptions {
    private TableOptions() {}

    /** Null if the table is absent or counts as absent. */
    public static @Nullable Map<String, String> of(Warehouse warehouse, TableName name) {
        FileStoreTable table = warehouse.tables().existing(name);
        return table == null ? null : Map.copyOf(OverwriteOptions.current(table));
    }
}
