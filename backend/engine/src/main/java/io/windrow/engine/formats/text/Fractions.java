package io.windrow.engine.formats.text;

import io.windrow.engine.table.convert.IntegersAsDoubles;
import java.math.BigDecimal;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import tools.jackson.databind.JsonNode;

/** Finds the values that a table's integer column cannot take until it holds doubles. {@code 70.0} is not one. */
public final class Fractions {
    private Fractions() {}

    /** Whether a number, spelt as {@link Numbers#plain} gives it, has a fraction other than zero. */
    public static boolean isFraction(String plain) {
        return !Numbers.isWhole(plain)
                && Numbers.isFinite(plain)
                && plain.length() <= Numbers.LONGEST
                && new BigDecimal(plain).stripTrailingZeros().scale() > 0;
    }

    /** The type, with {@code DOUBLE} in each place where it has an integer and the value has a fraction. */
    public static DataType widened(DataType type, JsonNode value) {
        if (type instanceof ArrayType array) {
            DataType element = widenedForEach(array.getElementType(), value);
            return element.equals(array.getElementType()) ? type : array.newElementType(element);
        }
        if (type instanceof MapType map) {
            DataType values = widenedForEach(map.getValueType(), value);
            return values.equals(map.getValueType()) ? type : map.newKeyValueType(map.getKeyType(), values);
        }
        if (type instanceof RowType struct) {
            return struct.copy(struct.getFields().stream()
                    .map(member -> member.newType(widened(member.type(), value.path(member.name()))))
                    .toList());
        }
        if (!IntegersAsDoubles.isInteger(type) || !(value.isFloatingPointNumber() || value.isString())) {
            return type;
        }
        String plain = Numbers.plain(value.asString().strip(), Numbers.POINT);
        return plain != null && isFraction(plain) ? DataTypes.DOUBLE().copy(type.isNullable()) : type;
    }

    private static DataType widenedForEach(DataType type, JsonNode values) {
        DataType widest = type;
        for (JsonNode value : values) {
            widest = widened(widest, value);
        }
        return widest;
    }
}
