package io.windrow.engine.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.BinaryVector;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericMap;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.types.VectorType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Reads JSON as a Paimon value of a given type, and only when nothing is lost. It undoes {@link ValueWriter}. */
public final class ValueReader {
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    /**
     * The longest number that is parsed. No type needs more digits, and parsing time grows with the square of the
     * length.
     */
    public static final int MAX_NUMBER_DIGITS = 400;

    private ValueReader() {}

    /**
     * Reads a value of a type.
     *
     * @throws IllegalArgumentException with a phrase such as "a whole number", saying what the type takes
     */
    public static @Nullable Object fromJson(JsonNode json, DataType type) {
        if (json.isNull()) {
            return null;
        }
        try {
            return switch (type.getTypeRoot()) {
                case BOOLEAN -> require(json, json.isBoolean(), type).booleanValue();
                case TINYINT -> number(json, type).byteValueExact();
                case SMALLINT -> number(json, type).shortValueExact();
                case INTEGER -> number(json, type).intValueExact();
                case BIGINT -> number(json, type).longValueExact();
                case FLOAT -> (float) floating(json, type, Float.MAX_VALUE);
                case DOUBLE -> floating(json, type, Double.MAX_VALUE);
                case DECIMAL -> decimal(json, (DecimalType) type);
                case CHAR, VARCHAR -> BinaryString.fromString(text(json, type));
                case BINARY, VARBINARY, GEOMETRY, GEOGRAPHY -> bytes(json, type);
                case BLOB -> Blob.fromData(bytes(json, type));
                case DATE -> Math.toIntExact(LocalDate.parse(text(json, type)).toEpochDay());
                case TIME_WITHOUT_TIME_ZONE ->
                    (int) (LocalTime.parse(text(json, type)).toNanoOfDay() / 1_000_000);
                case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp(text(json, type), type);
                case ARRAY, VECTOR -> array(json, type);
                case MAP, MULTISET -> map(json, Objects.requireNonNull(Types.asMap(type)));
                case ROW -> struct(json, (RowType) type);
                case VARIANT -> org.apache.paimon.data.variant.GenericVariant.fromJson(text(json, type));
            };
        } catch (ArithmeticException | DateTimeException | NumberFormatException e) {
            throw mismatch(type);
        }
    }

    /** Throws a {@link NumberFormatException} for text that is no number, or is too long for one. */
    public static BigDecimal parseNumber(String digits) {
        if (digits.length() > MAX_NUMBER_DIGITS) {
            throw new NumberFormatException("more than %d digits".formatted(MAX_NUMBER_DIGITS));
        }
        return new BigDecimal(digits);
    }

    private static JsonNode require(JsonNode json, boolean fits, DataType type) {
        if (!fits) {
            throw mismatch(type);
        }
        return json;
    }

    private static IllegalArgumentException mismatch(DataType type) {
        return new IllegalArgumentException(
                switch (type.getTypeRoot()) {
                    case BOOLEAN -> "true or false";
                    case TINYINT, SMALLINT, INTEGER, BIGINT -> "a whole number that fits " + Types.describe(type);
                    case FLOAT, DOUBLE, DECIMAL -> "a number that fits " + Types.describe(type);
                    case CHAR, VARCHAR, VARIANT -> "text";
                    case BINARY, VARBINARY, GEOMETRY, GEOGRAPHY, BLOB -> "base64 text";
                    case DATE -> "a date such as '2024-05-31'";
                    case TIME_WITHOUT_TIME_ZONE -> "a time such as '13:45:00'";
                    case TIMESTAMP_WITHOUT_TIME_ZONE -> "a time with no zone, such as '2024-05-31 13:45:00'";
                    case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> "a time such as '2024-05-31 13:45:00+02:00'";
                    case ARRAY, VECTOR -> "a list that fits " + Types.describe(type);
                    case MAP, MULTISET, ROW -> "an object that fits " + Types.describe(type);
                });
    }

    private static String text(JsonNode json, DataType type) {
        return require(json, json.isString(), type).asString();
    }

    private static byte[] bytes(JsonNode json, DataType type) {
        try {
            return Base64.getDecoder().decode(text(json, type));
        } catch (IllegalArgumentException e) {
            throw mismatch(type);
        }
    }

    /** Numbers that JSON cannot hold travel as text. */
    private static BigDecimal number(JsonNode json, DataType type) {
        boolean mayBeText = type.isAnyOf(DataTypeRoot.BIGINT, DataTypeRoot.DECIMAL);
        String digits = require(json, json.isNumber() || (mayBeText && json.isString()), type)
                .asString();
        BigDecimal number = parseNumber(digits);
        require(json, Math.abs((long) number.scale()) <= MAX_NUMBER_DIGITS, type);
        return number;
    }

    private static double floating(JsonNode json, DataType type, double largest) {
        if (json.isString() && NOT_FINITE.contains(json.asString())) {
            return Double.parseDouble(json.asString());
        }
        double value = Double.parseDouble(require(json, json.isNumber(), type).asString());
        require(json, Math.abs(value) <= largest || Math.abs((float) value) == largest, type);
        return value;
    }

    private static Decimal decimal(JsonNode json, DecimalType type) {
        BigDecimal exact = number(json, type).setScale(type.getScale(), RoundingMode.UNNECESSARY);
        require(json, exact.precision() <= type.getPrecision(), type);
        return Decimal.fromBigDecimal(exact, type.getPrecision(), type.getScale());
    }

    /** A time with no zone counts as UTC in a column that has one. */
    private static Timestamp timestamp(String text, DataType type) {
        String iso = text.strip().replaceFirst(" ", "T");
        if (!iso.contains("T")) {
            return Timestamp.fromLocalDateTime(LocalDate.parse(iso).atStartOfDay());
        }
        if (type.is(DataTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE) && iso.matches(".*T.*[Z+-].*")) {
            return Timestamp.fromInstant(OffsetDateTime.parse(iso).toInstant());
        }
        return Timestamp.fromLocalDateTime(LocalDateTime.parse(iso));
    }

    private static InternalArray array(JsonNode json, DataType type) {
        require(json, json.isArray(), type);
        DataType element = Objects.requireNonNull(Types.elementOf(type));
        GenericArray values = new GenericArray(
                json.valueStream().map(each -> fromJson(each, element)).toArray());
        if (type instanceof VectorType vector) {
            require(
                    json,
                    json.size() == vector.getLength() && json.valueStream().noneMatch(JsonNode::isNull),
                    type);
            return BinaryVector.fromInternalArray(values, element);
        }
        return values;
    }

    private static InternalMap map(JsonNode json, MapType type) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        boolean numericKeys = type.getKeyType().is(DataTypeFamily.NUMERIC);
        for (Map.Entry<String, JsonNode> entry :
                require(json, json.isObject(), type).properties()) {
            JsonNode key = numericKeys
                    ? JsonNodeFactory.instance.numberNode(parseNumber(entry.getKey()))
                    : JsonNodeFactory.instance.stringNode(entry.getKey());
            entries.put(fromJson(key, type.getKeyType()), fromJson(entry.getValue(), type.getValueType()));
        }
        return new GenericMap(entries);
    }

    private static InternalRow struct(JsonNode json, RowType type) {
        require(json, json.isObject() && type.getFieldNames().containsAll(json.propertyNames()), type);
        return GenericRow.of(type.getFields().stream()
                .map(member -> json.has(member.name()) ? fromJson(json.get(member.name()), member.type()) : null)
                .toArray());
    }
}
