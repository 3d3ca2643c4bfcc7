package io.windrow.engine.table;

import io.windrow.engine.filter.Filter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to read from a snapshot.
 *
 * @param columns each row starts with these, in this order
 * @param firstRowId with {@code lastRowId}, an inclusive range
 * @param indexed whether to find the filter's rows through the table's global indexes
 */
public record Scan(List<String> columns, @Nullable Filter filter, long firstRowId, long lastRowId, boolean indexed) {
    public static Scan of(List<String> columns) {
        return new Scan(columns, null, 0, Long.MAX_VALUE, false);
    }

    /** Narrows the scan to rows that also match another filter. */
    public Scan where(@Nullable Filter more) {
        if (more == null) {
            return this;
        }
        Filter both = filter == null ? more : new Filter.Junction(true, List.of(filter, more));
        return new Scan(columns, both, firstRowId, lastRowId, indexed);
    }

    public Scan rowIds(long first, long last) {
        return new Scan(columns, filter, first, last, indexed);
    }

    /** Whether the scan is limited to a range of row ids that is not empty. */
    boolean isRange() {
        return firstRowId <= lastRowId && (firstRowId > 0 || lastRowId < Long.MAX_VALUE);
    }

    public Scan throughIndexes() {
        return new Scan(columns, filter, firstRowId, lastRowId, true);
    }
}
