package io.windrow.engine.table.convert;

import io.windrow.engine.table.Column;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.types.VarCharType;
import org.jspecify.annotations.Nullable;

/** Finds a type that can hold every value of two others. */
public final class Widening {
    /** Stands for the null type, which Paimon lacks. It fits any column, and is stored as text in a new one. */
    public static final DataType ALWAYS_NULL = new VarCharType(VarCharType.MAX_LENGTH - 1);

    private static final List<DataType> NUMBERS = List.of(
            DataTypes.TINYINT(),
            DataTypes.SMALLINT(),
            DataTypes.INT(),
            DataTypes.BIGINT(),
            DataTypes.FLOAT(),
            DataTypes.DOUBLE());

    private Widening() {}

    /** The narrowest column that holds the values of both, or null if there is none. */
    public static @Nullable Column common(Column left, Column right) {
        if (left.type().equals(ALWAYS_NULL)) {
            return right;
        }
        if (right.type().equals(ALWAYS_NULL)) {
            return left;
        }
        DataType type = common(left.type(), right.type());
        if (type == null || left.content() != right.content()) {
            return null;
        }
        List<Integer> shape = IntStream.range(
                        0, Math.min(left.shape().size(), right.shape().size()))
                .mapToObj(level -> left.shape().get(level).equals(right.shape().get(level))
                        ? left.shape().get(level)
                        : Integer.valueOf(Column.RAGGED))
                .toList();
        ZoneId zone = Objects.equals(left.timezone(), right.timezone()) ? left.timezone() : null;
        return new Column(left.name(), type, shape, left.content(), zone);
    }

    private static @Nullable DataType common(DataType left, DataType right) {
        if (left.equals(right) || right.equals(ALWAYS_NULL)) {
            return left;
        }
        if (left.equals(ALWAYS_NULL)) {
            return right;
        }
        if (left instanceof ArrayType first && right instanceof ArrayType second) {
            DataType element = common(first.getElementType(), second.getElementType());
            return element == null ? null : DataTypes.ARRAY(element);
        }
        if (left instanceof MapType first && right instanceof MapType second) {
            DataType key = common(first.getKeyType(), second.getKeyType());
            DataType value = common(first.getValueType(), second.getValueType());
            return key == null || value == null ? null : DataTypes.MAP(key, value);
        }
        if (left instanceof RowType first && right instanceof RowType second) {
            return commonStruct(first, second);
        }
        List<DataType> candidates = new ArrayList<>(List.of(left, right));
        candidates.addAll(NUMBERS);
        if (left instanceof DecimalType first && right instanceof DecimalType second) {
            int scale = Math.max(first.getScale(), second.getScale());
            int precision = scale + Math.max(wholeDigits(first), wholeDigits(second));
            candidates.add(DataTypes.DECIMAL(Math.min(precision, DecimalType.MAX_PRECISION), scale));
        }
        return candidates.stream()
                .filter(candidate -> holds(candidate, left) && holds(candidate, right))
                .findFirst()
                .map(DataType::nullable)
                .orElse(null);
    }

    private static @Nullable DataType commonStruct(RowType left, RowType right) {
        Map<String, Column> members = new LinkedHashMap<>();
        left.getFields().forEach(field -> members.put(field.name(), Column.of(field)));
        for (DataField field : right.getFields()) {
            Column known = members.get(field.name());
            Column merged = known == null ? Column.of(field) : common(known, Column.of(field));
            if (merged == null) {
                return null;
            }
            members.put(field.name(), merged);
        }
        return struct(List.copyOf(members.values()));
    }

    /** The struct type whose members are these columns, hints included. */
    public static RowType struct(List<Column> members) {
        RowType.Builder struct = RowType.builder();
        members.forEach(member -> struct.field(member.name(), member.type(), member.comment()));
        return struct.build();
    }

    /** Whether the scalar type {@code wide} can hold every value of the scalar type {@code narrow}. */
    static boolean holds(DataType wide, DataType narrow) {
        if (wide.nullable().equals(narrow.nullable())) {
            return true;
        }
        boolean sameKind = wide.getTypeRoot() == narrow.getTypeRoot();
        int digits = integerDigits(narrow);
        return switch (wide.getTypeRoot()) {
            case SMALLINT, INTEGER, BIGINT -> digits <= integerDigits(wide);
            case FLOAT -> digits <= integerDigits(DataTypes.SMALLINT());
            case DOUBLE -> digits <= integerDigits(DataTypes.INT()) || holds(DataTypes.FLOAT(), narrow);
            case DECIMAL ->
                narrow instanceof DecimalType decimal
                        ? decimal.getScale() <= ((DecimalType) wide).getScale()
                                && wholeDigits(decimal) <= wholeDigits((DecimalType) wide)
                        : digits <= wholeDigits((DecimalType) wide);
            case VARCHAR, VARBINARY -> sameKind && DataTypeChecks.getLength(narrow) <= DataTypeChecks.getLength(wide);
            case TIME_WITHOUT_TIME_ZONE, TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                sameKind && DataTypeChecks.getPrecision(narrow) <= DataTypeChecks.getPrecision(wide);
            default -> false;
        };
    }

    private static int wholeDigits(DecimalType decimal) {
        return decimal.getPrecision() - decimal.getScale();
    }

    private static int integerDigits(DataType type) {
        return switch (type.getTypeRoot()) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INTEGER -> 10;
            case BIGINT -> 19;
            default -> Integer.MAX_VALUE;
        };
    }
}
