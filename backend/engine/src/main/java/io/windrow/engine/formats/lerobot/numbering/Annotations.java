package io.windrow.engine.formats.lerobot.numbering;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/** Values of GR00T's {@code annotation.*} columns, whose integers are numbers in the list of tasks. */
public final class Annotations {
    static final String PREFIX = "annotation.";

    private Annotations() {}

    /** Whether a column's name and type allow it to hold task numbers. Only its values show whether it does. */
    public static boolean mayHoldTasks(Column column) {
        return column.name().startsWith(PREFIX) && Types.isInteger(column.leafType());
    }

    /** The numbers in a value, be it one number or lists of them. Nulls are left out. */
    public static List<Long> numbers(@Nullable Object value, DataType type) {
        List<Long> numbers = new ArrayList<>();
        if (value instanceof Number number) {
            numbers.add(number.longValue());
        } else if (value instanceof InternalArray list) {
            DataType element = Objects.requireNonNull(Types.elementOf(type));
            elements(list, element).forEach(inner -> numbers.addAll(numbers(inner, element)));
        }
        return numbers;
    }

    /** The same value, of the same type, with each number replaced. */
    public static @Nullable Object renumber(@Nullable Object value, Column column, LongUnaryOperator newNumber) {
        if (value instanceof InternalArray list) {
            Column element = column.element();
            return new GenericArray(elements(list, element.type())
                    .map(inner -> renumber(inner, element, newNumber))
                    .toArray());
        }
        if (!(value instanceof Number old)) {
            return null;
        }
        long number = newNumber.applyAsLong(old.longValue());
        Number narrowed = switch (column.type().getTypeRoot()) {
            case TINYINT -> Byte.valueOf((byte) number);
            case SMALLINT -> Short.valueOf((short) number);
            case INTEGER -> Integer.valueOf((int) number);
            default -> Long.valueOf(number);
        };
        if (narrowed.longValue() != number) {
            throw new WindrowException(
                    ErrorCode.SCHEMA_MISMATCH,
                    "Column '%s' is %s, which cannot hold the task number %d. Store it as int64, or leave it out."
                            .formatted(column.name(), column.type().asSQLString(), number));
        }
        return narrowed;
    }

    private static Stream<@Nullable Object> elements(InternalArray list, DataType element) {
        InternalArray.ElementGetter getter = InternalArray.createElementGetter(element.copy(true));
        return IntStream.range(0, list.size()).mapToObj(i -> getter.getElementOrNull(list, i));
    }
}
