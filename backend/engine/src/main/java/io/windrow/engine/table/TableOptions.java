package io.windrow.engine.table;

import io.windrow.engine.table.catalog.OverwriteOptions;
import java.util.Map;
import org.apache.paimon.table.FileStoreTable;
import org.jspecify.annotations.Nullable;

/** Reads a table's current options, which may be newer than those of its latest snapshot. */
public final class TableOptions {
    private TableOptions() {}

    /** Null if the table is absent, or an import has created it and not yet committed. */
    public static @Nullable Map<String, String> of(Warehouse warehouse, TableName name) {
        FileStoreTable table = warehouse.tables().existing(name);
        return table == null ? null : Map.copyOf(OverwriteOptions.current(table));
    }
}
