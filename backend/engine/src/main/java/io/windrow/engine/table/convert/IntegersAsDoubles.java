package io.windrow.engine.table.convert;

import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Changes a column's integers to doubles, at any depth, where another column has floats. A double holds only some of
 * the integers beyond 2^53, so {@link RowAdapter} checks each value.
 */
public final class IntegersAsDoubles {
    private static final long ALWAYS_EXACT = 1L << 53;

    private IntegersAsDoubles() {}

    /** Whether the type holds integers. A decimal with no fraction counts, because uint64 is stored as one. */
    public static boolean isInteger(DataType type) {
        return Types.isInteger(type) || (type instanceof DecimalType decimal && decimal.getScale() == 0);
    }

    /** The column with doubles wherever it has integers and the other has floats. */
    public static Column beside(Column own, Column other) {
        DataType type = widened(own.type(), other.type(), List.of(), path -> {});
        return type.equals(own.type()) ? own : new Column(own.name(), type, own.shape(), own.content());
    }

    /** The paths of the types that {@link #beside} changes, in the form that Paimon's schema changes take. */
    public static List<List<String>> paths(Column own, Column other) {
        List<List<String>> paths = new ArrayList<>();
        var unused = widened(own.type(), other.type(), List.of(own.name()), paths::add);
        return paths;
    }

    /** Null if the integer would be rounded. */
    static @Nullable Double exactly(Object integer) {
        if (integer instanceof Number number
                && -ALWAYS_EXACT <= number.longValue()
                && number.longValue() <= ALWAYS_EXACT) {
            return number.doubleValue();
        }
        BigDecimal exact = integer instanceof Decimal decimal
                ? decimal.toBigDecimal()
                : BigDecimal.valueOf(((Number) integer).longValue());
        double value = exact.doubleValue();
        return new BigDecimal(value).compareTo(exact) == 0 ? value : null;
    }

    private static DataType widened(DataType own, DataType other, List<String> path, Consumer<List<String>> changed) {
        if (own instanceof ArrayType array && other instanceof ArrayType given) {
            return array.newElementType(
                    widened(array.getElementType(), given.getElementType(), below(path, "element"), changed));
        }
        if (own instanceof MapType map && other instanceof MapType given) {
            return map.newKeyValueType(
                    map.getKeyType(), widened(map.getValueType(), given.getValueType(), below(path, "value"), changed));
        }
        if (own instanceof RowType struct && other instanceof RowType given) {
            return struct.copy(struct.getFields().stream()
                    .map(member -> given.containsField(member.name())
                            ? member.newType(widened(
                                    member.type(),
                                    given.getField(member.name()).type(),
                                    below(path, member.name()),
                                    changed))
                            : member)
                    .toList());
        }
        if (isInteger(own) && Types.isFloating(other)) {
            changed.accept(path);
            return DataTypes.DOUBLE().copy(own.isNullable());
        }
        return own;
    }

    private static List<String> below(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
}
