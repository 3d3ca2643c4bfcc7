package io.windrow.engine.temporal.scalars;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.value.Moments;
import io.windrow.engine.value.Texts;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueReader;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Compares and converts single values. A value that does not fit its type throws {@link ArithmeticException}. */
public final class Scalars {
    public static final int DECIMAL_DIGITS = 38;

    private Scalars() {}

    public static boolean isNumber(DataType type) {
        return type.is(DataTypeFamily.NUMERIC) || type.is(DataTypeRoot.BOOLEAN);
    }

    public static int scale(DataType type) {
        return type instanceof DecimalType decimal ? decimal.getScale() : 0;
    }

    public static long integer(Object value) {
        return value instanceof Boolean truth ? (truth ? 1 : 0) : ((Number) value).longValue();
    }

    public static double real(Object value) {
        return value instanceof Number number
                ? number.doubleValue()
                : exact(value).doubleValue();
    }

    public static BigDecimal exact(Object value) {
        if (value instanceof Double || value instanceof Float) {
            if (!Double.isFinite(real(value))) {
                throw new ArithmeticException(value + " is not finite");
            }
            return new BigDecimal(value.toString());
        }
        return value instanceof Decimal decimal ? decimal.toBigDecimal() : BigDecimal.valueOf(integer(value));
    }

    public static Decimal decimal(BigDecimal value, DataType type) {
        DecimalType size = (DecimalType) type;
        Decimal fitted = Decimal.fromBigDecimal(value, size.getPrecision(), size.getScale());
        if (fitted == null) {
            throw new ArithmeticException(value + " has too many digits");
        }
        return fitted;
    }

    /** Returns the result, unless it overflowed to infinity from two finite inputs. */
    public static double finite(double result, double one, double other) {
        if (Double.isInfinite(result) && Double.isFinite(one) && Double.isFinite(other)) {
            throw new ArithmeticException("it is too large");
        }
        return result;
    }

    /** Compares two values of the same orderable type. */
    @SuppressWarnings("unchecked")
    public static int compare(Object one, Object other) {
        return one instanceof byte[] bytes
                ? Arrays.compareUnsigned(bytes, (byte[]) other)
                : ((Comparable<Object>) identity(one)).compareTo(identity(other));
    }

    /** A form of the value that works as a map key: byte arrays compare by content, and -0.0 equals 0.0. */
    public static Object identity(Object value) {
        return value instanceof byte[] bytes
                ? ByteBuffer.wrap(bytes)
                : value instanceof Double || value instanceof Float ? (Object) (real(value) + 0.0) : value;
    }

    public static JsonNode json(@Nullable Object value, DataType type) {
        return ValueWriter.toJson(GenericRow.of(value), 0, type);
    }

    /**
     * The conversion between two types, or null if there is none. Fractions are truncated. Times are rounded up, so
     * that nothing seems to be known earlier than it was.
     */
    public static @Nullable UnaryOperator<Object> cast(DataType from, DataType to) {
        boolean isMoment = from.is(DataTypeRoot.DATE) || from.is(DataTypeFamily.TIMESTAMP);
        if (from.nullable().equals(to.nullable())) {
            return value -> value;
        }
        if (Types.isText(to)) {
            return value -> Texts.stored(
                    json(value, from).isValueNode()
                            ? json(value, from).asString()
                            : json(value, from).toString());
        }
        if (from instanceof ArrayType source && to instanceof ArrayType target) {
            return eachElement(source.getElementType(), cast(source.getElementType(), target.getElementType()));
        }
        if (to.is(DataTypeRoot.DATE) || to.is(DataTypeFamily.TIMESTAMP)) {
            return Ticks.isTime(from)
                    ? value -> moment(Ticks.instantOf(value, from), to)
                    : Types.isText(from) ? value -> moment(parseTime(value.toString()), to) : null;
        }
        if (!isNumber(to)) {
            return null;
        }
        return isNumber(from)
                ? value -> number(value, to)
                : isMoment
                        ? value -> number(
                                roundedUp(Ticks.instantOf(value, from), Duration.ofSeconds(1))
                                        .getEpochSecond(),
                                to)
                        : Types.isText(from) ? value -> number(parseNumber(value.toString()), to) : null;
    }

    private static @Nullable UnaryOperator<Object> eachElement(DataType element, @Nullable UnaryOperator<Object> cast) {
        InternalArray.ElementGetter getter = InternalArray.createElementGetter(element.nullable());
        return cast == null
                ? null
                : list -> new GenericArray(IntStream.range(0, ((InternalArray) list).size())
                        .mapToObj(i -> getter.getElementOrNull((InternalArray) list, i))
                        .map(value -> value == null ? null : cast.apply(value))
                        .toArray());
    }

    private static Object parseNumber(String text) {
        if (!text.strip().matches("[+-]?\\d{1,19}(\\.\\d{0,19})?")) {
            throw new ArithmeticException("'%s' is no number".formatted(Wording.brief(text)));
        }
        BigDecimal number = new BigDecimal(text.strip());
        return decimal(number, DataTypes.DECIMAL(DECIMAL_DIGITS, number.scale()));
    }

    private static Instant parseTime(String text) {
        Moments.Moment moment = text.matches("\\d{4}\\D.*") ? Moments.parse(text, Moments.Order.YMD) : null;
        if (moment == null) {
            throw new ArithmeticException("'%s' is no time".formatted(Wording.brief(text)));
        }
        return moment.time().toInstant(ZoneOffset.UTC);
    }

    private static Object number(Object value, DataType to) {
        return switch (to.getTypeRoot()) {
            case BOOLEAN -> real(value) != 0;
            case FLOAT -> (float) finite((float) real(value), real(value), 0);
            case DOUBLE -> real(value);
            case DECIMAL -> decimal(exact(value), to);
            case TINYINT -> whole(value).byteValueExact();
            case SMALLINT -> whole(value).shortValueExact();
            case INTEGER -> whole(value).intValueExact();
            default -> whole(value).longValueExact();
        };
    }

    private static BigDecimal whole(Object value) {
        return exact(value).setScale(0, RoundingMode.DOWN);
    }

    private static Object moment(Instant time, DataType to) {
        try {
            if (to.is(DataTypeRoot.DATE)) {
                return Math.toIntExact(
                        roundedUp(time, ChronoUnit.DAYS.getDuration()).getEpochSecond() / Ticks.SECONDS_PER_DAY);
            }
            return Timestamp.fromInstant(roundedUp(
                    time, Duration.ofNanos((long) Math.pow(10, 9 - DataTypeChecks.getPrecision(to)))));
        } catch (DateTimeException e) {
            throw new ArithmeticException(e.getMessage());
        }
    }

    private static Instant roundedUp(Instant time, Duration unit) {
        Instant day = time.truncatedTo(ChronoUnit.DAYS);
        long units = Math.floorDiv(Duration.between(day, time).toNanos() + unit.toNanos() - 1, unit.toNanos());
        return day.plus(unit.multipliedBy(units));
    }

    /** The type that holds some constants of a spec, or null if none does. Nulls fit any. */
    public static @Nullable DataType typeOf(List<? extends @Nullable JsonNode> constants) {
        List<JsonNode> given = constants.stream()
                .<JsonNode>flatMap(Stream::ofNullable)
                .filter(json -> !json.isNull())
                .toList();
        if (given.stream().allMatch(JsonNode::isString)) {
            return DataTypes.STRING();
        }
        if (given.stream().allMatch(JsonNode::isArray)) {
            DataType element =
                    typeOf(given.stream().flatMap(JsonNode::valueStream).toList());
            return element == null ? null : DataTypes.ARRAY(element);
        }
        return given.stream().allMatch(JsonNode::isBoolean)
                ? DataTypes.BOOLEAN()
                : given.stream().allMatch(JsonNode::isIntegralNumber)
                        ? DataTypes.BIGINT()
                        : given.stream().allMatch(JsonNode::isNumber) ? DataTypes.DOUBLE() : null;
    }

    /** Converts a constant of a spec to a type. An absent one is null. */
    public static @Nullable Object constant(@Nullable JsonNode json, SpecNode field, DataType type) {
        try {
            return json == null || json.isNull() ? null : ValueReader.fromJson(json, type);
        } catch (IllegalArgumentException e) {
            field.expected(String.valueOf(e.getMessage()));
            throw new Reading.Abandoned();
        }
    }
}
