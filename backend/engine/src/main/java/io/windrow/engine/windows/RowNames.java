package io.windrow.engine.windows;

import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.paimon.data.InternalRow;

/** Names a row by its keys, for error messages: {@code episode_index=3, frame_index=17}. */
final class RowNames {
    private RowNames() {}

    /** @param row starts with the columns */
    static String describe(InternalRow row, List<Column> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).name() + "="
                        + Wording.brief(
                                ValueWriter.toJson(row, i, columns.get(i).type())))
                .collect(Collectors.joining(", "));
    }

    static String describe(TableSnapshot table, long rowId, List<Column> columns) {
        List<String> names = columns.stream().map(Column::name).toList();
        try (RowCursor cursor = table.scan(Scan.of(names).rowIds(rowId, rowId))) {
            return cursor.next() ? describe(cursor.row(), columns) : TableSnapshot.ROW_ID + "=" + rowId;
        }
    }
}
