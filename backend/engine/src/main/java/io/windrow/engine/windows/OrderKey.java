package io.windrow.engine.windows;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Period;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueWriter;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** The column that orders a group's rows. With a period, a row's order value is the number of its period. */
record OrderKey(Column column, @Nullable Period period) {
    private static final int MOST_TEXTS_KEPT = 1 << 16;

    /** Gives a row's order value. An {@link IllegalArgumentException} says why it has none. One thread uses an instance. */
    interface Reader {
        long at(DataGetters row, int position);
    }

    static boolean fits(DataType type, @Nullable Period period) {
        return period == null
                ? Types.isInteger(type)
                : Types.isText(type)
                        || type.is(DataTypeRoot.DATE)
                        || type.is(DataTypeFamily.TIMESTAMP)
                        || (Types.isInteger(type) && period.unit() == Period.Unit.YEAR);
    }

    String name() {
        return column.name();
    }

    Reader reader() {
        DataType type = column.type();
        DataTypeRoot root = type.getTypeRoot();
        Period freq = period;
        if (freq == null) {
            return (row, position) -> Types.integerAt(row, position, root);
        }
        if (root == DataTypeRoot.DATE) {
            return (row, position) ->
                    numberOf(freq, LocalDate.ofEpochDay(row.getInt(position)).atStartOfDay());
        }
        if (type.is(DataTypeFamily.TIMESTAMP)) {
            return (row, position) ->
                    numberOf(freq, Types.timestampAt(row, position, type).toLocalDateTime());
        }
        // Series share their times, and reading one takes far longer than finding it.
        Map<String, Long> known = new HashMap<>();
        return (row, position) -> {
            if (known.size() > MOST_TEXTS_KEPT) {
                known.clear();
            }
            return known.computeIfAbsent(
                    ValueWriter.toJson(row, position, type).asString().strip(),
                    text -> numberOf(freq, Period.startOf(text)));
        };
    }

    private static long numberOf(Period period, @Nullable LocalDateTime time) {
        if (time == null || !period.holds(time)) {
            throw new IllegalArgumentException(
                    time == null
                            ? "is no time such as 2021-05-31, 2021-05 or 1998 Q1"
                            : "is on a weekend, and freq is " + period);
        }
        return period.numberOf(time);
    }

    /** An order value in a spec. Null when absent or, with a fault noted, wrong. */
    @Nullable
    Long read(SpecNode field) {
        if (period == null || !field.isPresent()) {
            return field.optionalInteger(Long.MIN_VALUE, Long.MAX_VALUE);
        }
        LocalDateTime time = field.json().isValueNode()
                ? Period.startOf(field.json().asString().strip())
                : null;
        if (time == null) {
            field.expected("a time such as 2021-05-31, 2021-05-31 14:00, 2021-05 or 1998 Q1");
            return null;
        }
        return period.numberOf(time);
    }

    JsonNode spell(long order) {
        return period == null ? ValueWriter.integer(order) : JsonNodeFactory.instance.stringNode(period.spell(order));
    }

    String step() {
        return period == null ? "1" : "one period of " + period;
    }
}
