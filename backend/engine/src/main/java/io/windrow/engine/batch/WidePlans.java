package io.windrow.engine.batch;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Fills the column cache for a plan with many columns. Each scan of a table parses the metadata of all its columns, so
 * one scan for each column would take time that grows with the square of their number.
 */
public final class WidePlans {
    /** With fewer columns the scans are cheap, and a batch whose chunks are cached should not look for them twice. */
    private static final int FEWEST_COLUMNS = 24;

    private static final int FIRST_ROWS = 1024;

    private WidePlans() {}

    static void load(List<OutputColumn> plan, ColumnCache cache) {
        if (plan.size() < FEWEST_COLUMNS) {
            return;
        }
        Map<TableSnapshot, Map<Column, long[]>> wanted = new HashMap<>();
        for (OutputColumn column : plan) {
            if (column instanceof OutputColumn.Stored stored) {
                for (int number = 0; number < stored.reads().size(); number++) {
                    ColumnRead read = stored.reads().get(number);
                    wanted.computeIfAbsent(read.table(), unused -> new LinkedHashMap<>())
                            .putIfAbsent(read.column(), stored.rowIdsOf(number));
                }
            }
        }
        wanted.forEach(cache::loadTogether);
    }

    /**
     * Loads the first rows of all columns together, before work that reads the columns one by one. Later rows are left
     * out, because in a long table the metadata is a small part of the cost.
     */
    public static void loadFirstRows(Function<@Nullable List<String>, BatchSource> rowsOf, ColumnCache cache) {
        BatchSource rows = rowsOf.apply(null);
        load(rows.plan(0, (int) Math.min(FIRST_ROWS, rows.rows())), cache);
    }
}
