package io.windrow.engine.table.convert;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Wording;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Converts rows from one list of columns to another without loss. It matches columns by name, fills missing ones with
 * null, and widens types. Any other difference fails with a {@code SCHEMA_MISMATCH} that names the column.
 */
public final class RowAdapter {
    private static final Conversion UNCHANGED = value -> value;

    private final String target;

    private interface Conversion {
        @Nullable
        Object apply(@Nullable Object value);
    }

    private RowAdapter(String target) {
        this.target = target;
    }

    /**
     * The conversion of a row. {@code target} names the owner of the columns {@code to} in messages, as in
     * {@code "table 'a.b'"}.
     */
    public static UnaryOperator<InternalRow> between(List<Column> from, List<Column> to, String target) {
        UnaryOperator<InternalRow> adapter = new RowAdapter(target).members("", from, to);
        return adapter == null ? UnaryOperator.identity() : adapter;
    }

    /** Null when rows need no change. */
    private @Nullable UnaryOperator<InternalRow> members(String prefix, List<Column> from, List<Column> to) {
        List<String> fromNames = from.stream().map(Column::name).toList();
        List<String> toNames = to.stream().map(Column::name).toList();
        for (String name : fromNames) {
            if (!toNames.contains(name)) {
                throw mismatch("The source has column '%s', which %s lacks.".formatted(prefix + name, target));
            }
        }
        InternalRow.FieldGetter[] getters = new InternalRow.FieldGetter[to.size()];
        boolean unchanged = fromNames.equals(toNames);
        for (int i = 0; i < getters.length; i++) {
            Column wanted = to.get(i);
            String path = prefix + wanted.name();
            int position = fromNames.indexOf(wanted.name());
            if (position < 0) {
                if (!wanted.type().isNullable()) {
                    throw mismatch("The source lacks column '%s', which cannot be null in %s.".formatted(path, target));
                }
                getters[i] = row -> null;
                continue;
            }
            Column given = from.get(position);
            Conversion conversion = column(path, given, wanted);
            InternalRow.FieldGetter getter = InternalRow.createFieldGetter(given.type(), position);
            getters[i] = row -> conversion.apply(getter.getFieldOrNull(row));
            unchanged &= conversion == UNCHANGED;
        }
        if (unchanged) {
            return null;
        }
        return row -> {
            GenericRow fitted = new GenericRow(getters.length);
            for (int i = 0; i < getters.length; i++) {
                fitted.setField(i, getters[i].getFieldOrNull(row));
            }
            return fitted;
        };
    }

    private Conversion column(String path, Column from, Column to) {
        if (from.content() != to.content() && !from.type().equals(Widening.ALWAYS_NULL)) {
            throw mismatch("Column '%s' holds %ss in the source and %ss in %s."
                    .formatted(path, contentOf(from), contentOf(to), target));
        }
        // A declared shape is checked against the rows, unless the source declares the same.
        return value(path, from.type(), to.type(), from.shape().equals(to.shape()) ? List.of() : to.shape());
    }

    private Conversion value(String path, DataType from, DataType to, List<Integer> shape) {
        Conversion present = from.equals(Widening.ALWAYS_NULL) ? UNCHANGED : present(path, from, to, shape);
        if (present == UNCHANGED && (to.isNullable() || !from.isNullable())) {
            return UNCHANGED;
        }
        return value -> {
            if (value == null && !to.isNullable()) {
                throw mismatch("Column '%s' has a null, which %s does not allow there.".formatted(path, target));
            }
            return value == null ? null : present.apply(value);
        };
    }

    private Conversion present(String path, DataType from, DataType to, List<Integer> shape) {
        if (from instanceof ArrayType given && to instanceof ArrayType wanted) {
            return conversion(array(path, given.getElementType(), wanted.getElementType(), shape), InternalArray.class);
        }
        if (from instanceof MapType given && to instanceof MapType wanted) {
            return conversion(map(path, given, wanted), InternalMap.class);
        }
        if (from instanceof RowType given && to instanceof RowType wanted) {
            return conversion(members(path + ".", columns(given), columns(wanted)), InternalRow.class);
        }
        if (!Widening.holds(to, from)) {
            if (to.is(DataTypeRoot.DOUBLE) && IntegersAsDoubles.isInteger(from)) {
                return conversion(integer -> exactDouble(path, integer), Object.class);
            }
            throw mismatch("Column '%s' is %s in the source, which %s in %s cannot hold without loss."
                    .formatted(path, from.asSQLString(), to.asSQLString(), target));
        }
        return from.nullable().equals(to.nullable()) ? UNCHANGED : widen(to);
    }

    private Double exactDouble(String path, Object integer) {
        Double exact = IntegersAsDoubles.exactly(integer);
        if (exact == null) {
            throw mismatch(
                    "Column '%s' has the integer %s, which DOUBLE in %s would round.".formatted(path, integer, target));
        }
        return exact;
    }

    private @Nullable UnaryOperator<InternalArray> array(String path, DataType from, DataType to, List<Integer> shape) {
        int length = shape.isEmpty() ? Column.RAGGED : shape.get(0);
        Conversion element = value(path, from, to, shape.isEmpty() ? shape : shape.subList(1, shape.size()));
        if (element == UNCHANGED && length == Column.RAGGED) {
            return null;
        }
        InternalArray.ElementGetter getter = InternalArray.createElementGetter(from);
        return array -> {
            if (length != Column.RAGGED && array.size() != length) {
                throw mismatch("Column '%s' has an array of %s, where %s has a fixed length of %d."
                        .formatted(path, Wording.count(array.size(), "value"), target, length));
            }
            if (element == UNCHANGED) {
                return array;
            }
            Object[] values = new Object[array.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = element.apply(getter.getElementOrNull(array, i));
            }
            return new GenericArray(values);
        };
    }

    private @Nullable UnaryOperator<InternalMap> map(String path, MapType from, MapType to) {
        UnaryOperator<InternalArray> keys = array(path, from.getKeyType(), to.getKeyType(), List.of());
        UnaryOperator<InternalArray> values = array(path, from.getValueType(), to.getValueType(), List.of());
        if (keys == null && values == null) {
            return null;
        }
        return map -> new OrderedMap(
                keys == null ? map.keyArray() : keys.apply(map.keyArray()),
                values == null ? map.valueArray() : values.apply(map.valueArray()));
    }

    private static Conversion widen(DataType to) {
        UnaryOperator<Object> widen = switch (to.getTypeRoot()) {
            case SMALLINT -> value -> ((Number) value).shortValue();
            case INTEGER -> value -> ((Number) value).intValue();
            case BIGINT -> value -> ((Number) value).longValue();
            case FLOAT -> value -> ((Number) value).floatValue();
            case DOUBLE -> value -> ((Number) value).doubleValue();
            case DECIMAL -> value -> decimal(value, (DecimalType) to);
            default -> null;
        };
        return conversion(widen, Object.class);
    }

    private static Decimal decimal(Object value, DecimalType type) {
        BigDecimal exact = value instanceof Decimal decimal
                ? decimal.toBigDecimal()
                : BigDecimal.valueOf(((Number) value).longValue());
        return Decimal.fromBigDecimal(exact, type.getPrecision(), type.getScale());
    }

    private static <T> Conversion conversion(@Nullable UnaryOperator<T> change, Class<T> type) {
        return change == null ? UNCHANGED : value -> change.apply(type.cast(value));
    }

    private static List<Column> columns(RowType struct) {
        return struct.getFields().stream().map(Column::of).toList();
    }

    private static String contentOf(Column column) {
        return column.content().name().toLowerCase(Locale.ROOT);
    }

    private static WindrowException mismatch(String problem) {
        return new WindrowException(
                ErrorCode.SCHEMA_MISMATCH, problem + " Change the source to match, or import into a new table.");
    }
}
