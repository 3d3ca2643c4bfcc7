package io.windrow.engine.temporal.values;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.temporal.tables.RowSet;
import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Types;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** An aggregate function, such as sum or mean, over a column of one type. It skips nulls. */
record Aggregate(String function, DataType input, DataType type, String pointer) {
    /** @param input null for a count of rows */
    static Aggregate read(@Nullable String agg, SpecNode field, @Nullable DataType input) {
        SpecNode at = field.field("agg");
        String function =
                Reading.choice(Reading.required(agg, at), at, "count", "count_distinct", "sum", "mean", "min", "max");
        if (function.equals("count")) {
            return new Aggregate(function, DataTypes.BOOLEAN(), DataTypes.BIGINT(), field.pointer());
        }
        boolean adds = function.equals("sum") || function.equals("mean");
        if (input == null || !(adds ? Scalars.isNumber(input) : KeyCodec.isOrderable(input))) {
            throw Fault.BAD_TYPE.at(
                    field.field("column"),
                    "is %s. Give %s a column of %s."
                            .formatted(
                                    input == null ? "missing" : "of type " + Types.describe(input),
                                    function,
                                    adds ? "numbers" : "numbers, text or times"));
        }
        DataType type = switch (function) {
            case "count_distinct" -> DataTypes.BIGINT();
            case "mean" -> DataTypes.DOUBLE();
            case "sum" -> Operations.widest(List.of(input), Scalars.scale(input));
            default -> input;
        };
        return new Aggregate(function, input, type, field.pointer());
    }

    Tally start() {
        return new Tally();
    }

    final class Tally {
        private final boolean isReal =
                Types.isFloating(input) || (function.equals("mean") && !input.is(DataTypeRoot.DECIMAL));
        private final @Nullable Set<Object> distinct = function.equals("count_distinct") ? new HashSet<>() : null;
        private long count;
        private long whole;
        private double real;
        private BigDecimal exact = BigDecimal.ZERO;
        private @Nullable Object best;

        void add(@Nullable Object value) {
            if (value == null) {
                return;
            }
            count++;
            switch (function) {
                case "sum", "mean" -> sum(value);
                case "min" -> best = best == null || Scalars.compare(value, best) < 0 ? value : best;
                case "max" -> best = best == null || Scalars.compare(value, best) > 0 ? value : best;
                default -> {
                    if (distinct != null
                            && distinct.add(Scalars.identity(value))
                            && distinct.size() > RowSet.MOST_ROWS) {
                        throw RowSet.tooMany(pointer, "distinct values", "Narrow the window.");
                    }
                }
            }
        }

        private void sum(Object value) {
            if (isReal) {
                real = Scalars.finite(real + Scalars.real(value), real, Scalars.real(value));
            } else if (value instanceof Decimal decimal) {
                exact = exact.add(decimal.toBigDecimal());
            } else {
                whole = Math.addExact(whole, Scalars.integer(value));
            }
        }

        @Nullable
        Object result() {
            return switch (function) {
                case "min", "max" -> best;
                case "mean" -> count == 0 ? null : (Object) ((isReal ? real : exact.doubleValue()) / (double) count);
                case "sum" ->
                    isReal
                            ? (Object) real
                            : type.is(DataTypeRoot.DECIMAL) ? Scalars.decimal(exact, type) : (Object) whole;
                default -> distinct == null ? count : distinct.size();
            };
        }
    }
}
