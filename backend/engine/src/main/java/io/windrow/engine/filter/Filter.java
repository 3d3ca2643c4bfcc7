package io.windrow.engine.filter;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.RowType;

/**
 * A boolean expression over a row's columns, with SQL's three-valued logic. {@code toString} gives its canonical SQL.
 */
public sealed interface Filter {
    /** Parses and type-checks SQL. An {@link IllegalArgumentException} says what is wrong and how to mend it. */
    static Filter parse(String sql, RowType columns) {
        return new FilterParser(columns).parse(sql);
    }

    /**
     * Parses a filter when only some of the columns are known. A condition that they cannot decide counts as met, so
     * every row that matches the SQL also matches the result.
     */
    static Filter parsePartly(String sql, RowType someColumns) {
        return new FilterParser(someColumns).parsePartly(sql);
    }

    /** Binds the filter to rows that hold each named column at the given position. */
    Test bind(ToIntFunction<String> positions);

    Stream<String> columns();

    /** A filter bound to a row layout. */
    interface Test {
        Truth on(InternalRow row);
    }

    /** The result of a filter on a row. {@code UNKNOWN} is SQL's null, and only {@code TRUE} keeps the row. */
    enum Truth {
        FALSE,
        UNKNOWN,
        TRUE;

        static Truth of(boolean value) {
            return value ? TRUE : FALSE;
        }
    }

    /**
     * AND if {@code all}, otherwise OR. With no parts, AND is TRUE and OR is FALSE. Its methods use loops, because
     * streams would overflow the stack in a deep filter.
     */
    record Junction(boolean all, List<Filter> parts) implements Filter {
        @Override
        public Test bind(ToIntFunction<String> positions) {
            Test[] tests = new Test[parts.size()];
            for (int i = 0; i < tests.length; i++) {
                tests[i] = parts.get(i).bind(positions);
            }
            Truth decisive = Truth.of(!all);
            return row -> {
                Truth result = Truth.of(all);
                for (Test test : tests) {
                    Truth truth = test.on(row);
                    if (truth == decisive) {
                        return truth;
                    }
                    result = truth == Truth.UNKNOWN ? truth : result;
                }
                return result;
            };
        }

        @Override
        public Stream<String> columns() {
            Set<String> names = new LinkedHashSet<>();
            for (Filter part : parts) {
                part.columns().forEach(names::add);
            }
            return names.stream();
        }

        @Override
        public String toString() {
            StringJoiner text = new StringJoiner(all ? " AND " : " OR ")
                    .setEmptyValue(Truth.of(all).name());
            for (Filter part : parts) {
                String inner = part.toString();
                text.add(part instanceof Junction ? "(" + inner + ")" : inner);
            }
            return text.toString();
        }
    }

    /** SQL's NOT. The negation of {@code UNKNOWN} is {@code UNKNOWN}. */
    record Not(Filter part) implements Filter {
        @Override
        public Test bind(ToIntFunction<String> positions) {
            Test test = part.bind(positions);
            return row -> {
                Truth truth = test.on(row);
                return truth == Truth.UNKNOWN ? truth : Truth.of(truth == Truth.FALSE);
            };
        }

        @Override
        public Stream<String> columns() {
            return part.columns();
        }

        @Override
        public String toString() {
            return "NOT (" + part + ")";
        }
    }

    /** Compares two operands of compatible types. NaN is unequal to everything, and neither less nor greater. */
    record Comparison(Operand left, Operator operator, Operand right) implements Filter {
        @Override
        public Test bind(ToIntFunction<String> positions) {
            Operand.Getter first = left.bind(positions);
            Operand.Getter second = right.bind(positions);
            return row -> {
                Object a = first.get(row);
                Object b = second.get(row);
                return a == null || b == null ? Truth.UNKNOWN : Truth.of(operator.holds(a, b));
            };
        }

        @Override
        public Stream<String> columns() {
            return Stream.concat(left.columns(), right.columns());
        }

        @Override
        public String toString() {
            return left + " " + operator.symbol() + " " + right;
        }
    }

    /** SQL's IN: whether a column equals one of some constants. */
    record In(Operand.Name column, List<Operand.Constant> values) implements Filter {
        @Override
        public Test bind(ToIntFunction<String> positions) {
            Operand.Getter getter = column.bind(positions);
            Set<Object> wanted = new TreeSet<>(Operator::order);
            values.stream()
                    .map(Operand.Constant::value)
                    .filter(Objects::nonNull)
                    .forEach(wanted::add);
            Truth absent = values.stream().anyMatch(each -> each.value() == null) ? Truth.UNKNOWN : Truth.FALSE;
            return row -> {
                Object value = getter.get(row);
                return value == null ? Truth.UNKNOWN : wanted.contains(value) ? Truth.TRUE : absent;
            };
        }

        @Override
        public Stream<String> columns() {
            return column.columns();
        }

        @Override
        public String toString() {
            return values.stream().map(Object::toString).collect(Collectors.joining(", ", column + " IN (", ")"));
        }
    }

    /** SQL's IS NULL, on a column of any type. */
    record IsNull(Operand.Name column) implements Filter {
        @Override
        public Test bind(ToIntFunction<String> positions) {
            int position = positions.applyAsInt(column.name());
            return row -> Truth.of(row.isNullAt(position));
        }

        @Override
        public Stream<String> columns() {
            return column.columns();
        }

        @Override
        public String toString() {
            return column + " IS NULL";
        }
    }

    /** SQL's LIKE: whether a text column matches a pattern. */
    record Like(Operand.Name column, LikePattern pattern) implements Filter {
        @Override
        public Test bind(ToIntFunction<String> positions) {
            int position = positions.applyAsInt(column.name());
            return row -> row.isNullAt(position)
                    ? Truth.UNKNOWN
                    : Truth.of(pattern.matches(row.getString(position).toString()));
        }

        @Override
        public Stream<String> columns() {
            return column.columns();
        }

        @Override
        public String toString() {
            return column + " LIKE " + pattern;
        }
    }
}
