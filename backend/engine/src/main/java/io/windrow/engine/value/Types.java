package io.windrow.engine.value;

import java.util.stream.Collectors;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.MultisetType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.types.VectorType;
import org.jspecify.annotations.Nullable;

/** Questions about Paimon's types that several parts of the engine ask. */
public final class Types {
    /** How imports store a uint64, which Paimon lacks. */
    public static final DecimalType UINT64 = DataTypes.DECIMAL(20, 0);

    private Types() {}

    // Imports call these checks for every value, so they avoid Paimon's isAnyOf, which starts a stream.
    public static boolean isInteger(DataType type) {
        return switch (type.getTypeRoot()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT -> true;
            default -> false;
        };
    }

    public static boolean isUint64(DataType type) {
        return type.is(DataTypeRoot.DECIMAL) && type.nullable().equals(UINT64);
    }

    /** Whether it is an integer of any width, uint64 included. */
    public static boolean isWhole(DataType type) {
        return isInteger(type) || isUint64(type);
    }

    public static boolean isFloating(DataType type) {
        return type.is(DataTypeRoot.FLOAT) || type.is(DataTypeRoot.DOUBLE);
    }

    public static boolean isText(DataType type) {
        return type.is(DataTypeRoot.VARCHAR) || type.is(DataTypeRoot.CHAR);
    }

    /** The elements' type of an array or a vector, else null. */
    public static @Nullable DataType elementOf(DataType type) {
        if (type instanceof ArrayType array) {
            return array.getElementType();
        }
        return type instanceof VectorType vector ? vector.getElementType() : null;
    }

    /** A map's type, with a multiset as a map to counts, else null. */
    public static @Nullable MapType asMap(DataType type) {
        if (type instanceof MultisetType multiset) {
            return DataTypes.MAP(multiset.getElementType(), DataTypes.INT());
        }
        return type instanceof MapType map ? map : null;
    }

    public static InternalArray arrayAt(DataGetters row, int position, DataType type) {
        return type instanceof VectorType ? row.getVector(position) : row.getArray(position);
    }

    public static long integerAt(DataGetters row, int position, DataTypeRoot type) {
        return switch (type) {
            case TINYINT -> row.getByte(position);
            case SMALLINT -> row.getShort(position);
            case BIGINT -> row.getLong(position);
            default -> row.getInt(position);
        };
    }

    /** Any number, or a boolean as 0 or 1. */
    public static double numberAt(DataGetters row, int position, DataType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> row.getBoolean(position) ? 1 : 0;
            case FLOAT -> row.getFloat(position);
            case DOUBLE -> row.getDouble(position);
            case DECIMAL -> decimalAt(row, position, type).toBigDecimal().doubleValue();
            default -> (double) integerAt(row, position, type.getTypeRoot());
        };
    }

    public static Decimal decimalAt(DataGetters row, int position, DataType type) {
        DecimalType decimal = (DecimalType) type;
        return row.getDecimal(position, decimal.getPrecision(), decimal.getScale());
    }

    /** Arrow's unit for a timestamp type, as ticks per millisecond: 1, 1,000 or 1,000,000. */
    public static int ticksPerMillisecond(DataType timestamp) {
        int precision = DataTypeChecks.getPrecision(timestamp);
        return precision <= 3 ? 1 : precision <= 6 ? 1_000 : 1_000_000;
    }

    /**
     * A time as a count of {@link #ticksPerMillisecond its type's unit}. Throws {@link ArithmeticException} beyond 64
     * bits.
     */
    public static long ticks(Timestamp time, DataType type) {
        long steps = ticksPerMillisecond(type);
        long fraction = time.getNanoOfMillisecond() * steps / 1_000_000;
        // Before 1970, count back from the next millisecond. Otherwise the earliest time that fits would overflow.
        long carry = time.getMillisecond() < 0 ? 1 : 0;
        return Math.addExact(Math.multiplyExact(time.getMillisecond() + carry, steps), fraction - carry * steps);
    }

    public static Timestamp timestampAt(DataGetters row, int position, DataType type) {
        return row.getTimestamp(position, DataTypeChecks.getPrecision(type));
    }

    /** The type as users see it: Paimon's SQL spelling, without constraints. */
    public static String describe(DataType type) {
        DataType element = elementOf(type);
        if (element != null && !(type instanceof VectorType)) {
            return "ARRAY<" + describe(element) + ">";
        }
        if (type instanceof RowType row) {
            return row.getFields().stream()
                    .map(field -> field.name() + " " + describe(field.type()))
                    .collect(Collectors.joining(", ", "ROW<", ">"));
        }
        return type.asSQLString().replace(" NOT NULL", "");
    }

    /** An array of so many levels. */
    public static DataType nested(DataType element, int levels) {
        return levels == 0 ? element : DataTypes.ARRAY(nested(element, levels - 1));
    }
}
