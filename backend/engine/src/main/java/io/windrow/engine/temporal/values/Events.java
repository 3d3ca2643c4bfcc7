package io.windrow.engine.temporal.values;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.tables.IndexedTables;
import io.windrow.engine.temporal.tables.RowSet;
import io.windrow.engine.temporal.tables.RowSetReader;
import io.windrow.engine.temporal.tables.TableIndex;
import io.windrow.engine.temporal.written.EventList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.RowType;

/**
 * One entry of {@code events}: the rows of a row set as a list, each with its key, its time and some fields. A {@code
 * row} label is such a list with a limit of one.
 */
public record Events(RowSet rows, Values fields, int limit, boolean keepsLatest, boolean isDescending) {
    public static Events read(EventList written, SpecNode field, ValuesReader.Context context) {
        RowSet rows = context.rows().read(written.rows(), field.field("rows"), RowSetReader.Use.INPUT);
        if (rows.table().time() == null) {
            throw Fault.BAD_PATH.at(
                    field.field("rows").field("path"),
                    "ends at table '%s', which has no time. End it at a table of events."
                            .formatted(rows.table().name()));
        }
        return new Events(
                rows,
                context.read(
                        written.fields(),
                        field.field("fields"),
                        rows.table(),
                        ValuesReader.Role.INPUT_FIELD,
                        "key",
                        "time"),
                Objects.requireNonNullElse(written.limit(), Integer.MAX_VALUE),
                written.keep() != EventList.Keep.EARLIEST,
                written.order() == EventList.Order.DESC);
    }

    public RowType element(Ticks ticks) {
        Map<String, DataType> members =
                new LinkedHashMap<>(Map.of("key", rows.table().keyType()));
        if (rows.table().time() != null) {
            members.put("time", ticks.type());
        }
        members.putAll(fields.types());
        return Values.struct(members);
    }

    /** The rows that the limit keeps. They are in row order, even if the list is descending. */
    int[] chosen(Value.Scope scope) {
        return rows.ends(scope.data(), scope.effort(), scope.row(), scope.time(), limit, keepsLatest);
    }

    /** The position in the served list of the nth chosen row. */
    int position(int nth, int count) {
        return isDescending ? count - 1 - nth : nth;
    }

    public GenericArray of(Value.Scope scope) {
        IndexedTables data = scope.data();
        TableIndex index = data.index(rows.table());
        int[] chosen = chosen(scope);
        Object[] list = new Object[chosen.length];
        for (int nth = 0; nth < list.length; nth++) {
            int row = chosen[nth];
            list[position(nth, list.length)] = index.isTimed()
                    ? fields.of(
                            scope,
                            row,
                            data.key(rows.table(), row),
                            data.ticks().timestamp(index.time(row)))
                    : fields.of(scope, row, data.key(rows.table(), row));
        }
        return new GenericArray(list);
    }
}
