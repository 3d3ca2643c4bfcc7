package io.windrow.engine.filter;

import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * One side of a comparison. Numbers are widened to Long, Double or BigDecimal, and other values stay as Paimon holds
 * them.
 */
public sealed interface Operand {
    Getter bind(ToIntFunction<String> positions);

    Stream<String> columns();

    /** Reads the operand's value for a row. */
    interface Getter {
        @Nullable
        Object get(InternalRow row);
    }

    private static @Nullable Object widen(@Nullable Object value) {
        if (value instanceof Float number) {
            return number.doubleValue();
        }
        if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
            return ((Number) value).longValue();
        }
        return value instanceof Decimal decimal ? decimal.toBigDecimal() : value;
    }

    /** A column. */
    record Name(String name, DataType type) implements Operand {
        @Override
        public Getter bind(ToIntFunction<String> positions) {
            InternalRow.FieldGetter getter = InternalRow.createFieldGetter(type.nullable(), positions.applyAsInt(name));
            return row -> widen(getter.getFieldOrNull(row));
        }

        @Override
        public Stream<String> columns() {
            return Stream.of(name);
        }

        @Override
        public String toString() {
            return '"' + name.replace("\"", "\"\"") + '"';
        }
    }

    /**
     * A literal value.
     *
     * @param stored the value in the column's own type, or null if that cannot hold it; Paimon skips files only with
     *     this
     */
    record Constant(
            String sql, @Nullable Object value, @Nullable Object stored) implements Operand {
        /** A constant of a column's own type. */
        public static Constant of(String sql, @Nullable Object stored) {
            return new Constant(sql, widen(stored), stored);
        }

        @Override
        public Getter bind(ToIntFunction<String> positions) {
            return row -> value;
        }

        @Override
        public Stream<String> columns() {
            return Stream.empty();
        }

        @Override
        public String toString() {
            return sql;
        }
    }
}
