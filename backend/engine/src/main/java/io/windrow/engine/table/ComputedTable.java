package io.windrow.engine.table;

import io.windrow.engine.filter.Filter;
import io.windrow.engine.job.Progress;
import io.windrow.engine.value.Digest;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are computed from a snapshot, and read as a table's are. They are numbered from 0, and their blobs are the
 * snapshot's own, so nothing is copied.
 */
public abstract non-sealed class ComputedTable extends TableSnapshot {
    private static final int ROWS_PER_REPORT = 4096;
    private static final int USUAL_ROW_BYTES = 32;

    private final String identity;

    /** @param recipe differs wherever the rows would */
    protected ComputedTable(TableSnapshot stored, String recipe, List<Column> columns) {
        super(stored, columns);
        this.identity = Digest.of(stored.identity(), recipe);
    }

    protected abstract long rowCount();

    /** A column's values by row id, for one thread that asks for them in rising order. */
    protected abstract LongFunction<@Nullable Object> cells(String column);

    @Override
    public final String identity() {
        return identity;
    }

    @Override
    public final RowType filterable() {
        RowType.Builder type = RowType.builder();
        columns().forEach(column -> type.field(column.name(), column.type()));
        return type.field(ROW_ID, DataTypes.BIGINT()).build();
    }

    @Override
    public final long averageRowBytes() {
        return USUAL_ROW_BYTES;
    }

    @Override
    public final RowCursor scan(Scan scan) {
        return new Cursor(scan);
    }

    private final class Cursor extends RowCursor {
        private final List<LongFunction<@Nullable Object>> cells;
        private final Filter.@Nullable Test test;
        private final GenericRow row;
        private final long last;
        private long rowId;
        private Progress progress = Progress.NONE;

        Cursor(Scan scan) {
            Filter filter = scan.filter();
            List<String> names = Stream.concat(
                            scan.columns().stream(), filter == null ? Stream.empty() : filter.columns())
                    .distinct()
                    .toList();
            this.cells = names.stream()
                    .<LongFunction<@Nullable Object>>map(name -> name.equals(ROW_ID) ? id -> id : cells(name))
                    .toList();
            this.test = filter == null ? null : filter.bind(names::indexOf);
            this.row = new GenericRow(names.size());
            this.last = Math.min(scan.lastRowId(), rowCount() - 1);
            this.rowId = scan.firstRowId() - 1;
        }

        @Override
        public RowCursor reportingTo(Progress watcher) {
            progress = watcher;
            return this;
        }

        @Override
        public boolean next() {
            while (rowId < last) {
                if (++rowId % ROWS_PER_REPORT == 0) {
                    progress.checkCancelled();
                    progress.report(rowId, last + 1, "rows");
                }
                for (int field = 0; field < cells.size(); field++) {
                    row.setField(field, cells.get(field).apply(rowId));
                }
                if (test == null || test.on(row) == Filter.Truth.TRUE) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public InternalRow row() {
            return row;
        }

        @Override
        public long rowId() {
            return rowId;
        }

        @Override
        public void close() {}
    }
}
