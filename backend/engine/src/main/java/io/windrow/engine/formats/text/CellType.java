package io.windrow.engine.formats.text;

import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.Moments;
import io.windrow.engine.value.Period;
import io.windrow.engine.value.Texts;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueReader;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Objects;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * How a column's text becomes values.
 *
 * @param mark the decimal mark of numbers
 * @param sign the {@code %} or currency sign that every number has
 * @param isSet whether the request or the table set the type. A guessed type is stricter: it refuses 007 as a number.
 */
public record CellType(DataType type, int mark, char sign, Moments.Order order, boolean isSet) {
    public static final Object MISFIT = new Object();

    public static CellType set(DataType type) {
        return of(type, Moments.Order.YMD, true);
    }

    public static CellType of(DataType type, Moments.Order order, boolean isSet) {
        return new CellType(type, Numbers.POINT, Numbers.NO_SIGN, order, isSet);
    }

    public boolean isText() {
        return Types.isText(type) && !type.equals(Widening.ALWAYS_NULL);
    }

    /** The value of a cell, or {@link #MISFIT} if the type cannot hold it. */
    public Object parse(String text) {
        Object value = switch (type.getTypeRoot()) {
            case CHAR, VARCHAR -> isText() ? Texts.stored(text) : null;
            case BOOLEAN -> truth(isSet && text.matches("[01]") ? String.valueOf(text.equals("1")) : text);
            case DATE, TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> time(text);
            case BIGINT, DOUBLE -> number(text);
            default -> type.is(DataTypeFamily.NUMERIC) ? number(text) : converted(json(text));
        };
        return Objects.requireNonNullElse(value, MISFIT);
    }

    /** Says why a cell does not fit, as the words that follow it in an error message. */
    public String whyNot(String text) {
        String plain = Numbers.plain(Numbers.withoutSign(text), mark);
        if (plain != null && type.is(DataTypeFamily.NUMERIC) && Numbers.signOf(text) != sign) {
            return sign == Numbers.NO_SIGN
                    ? "though the numbers before it have no such sign"
                    : "though the numbers before it have the sign " + sign;
        }
        return plain != null && type.is(DataTypeRoot.DOUBLE) && Numbers.isWhole(plain)
                ? "which DOUBLE would round"
                : "which is no " + Types.describe(type);
    }

    public static @Nullable Boolean truth(String text) {
        return text.equalsIgnoreCase("true") ? Boolean.TRUE : text.equalsIgnoreCase("false") ? Boolean.FALSE : null;
    }

    private @Nullable Object number(String text) {
        String plain = Numbers.plain(Numbers.withoutSign(text), mark);
        if (plain == null
                || (!isSet && Numbers.isName(plain))
                || (Numbers.signOf(text) != sign && Numbers.isFinite(plain))) {
            return null;
        }
        if (type.is(DataTypeRoot.DOUBLE)) {
            return Numbers.floating(plain);
        }
        if (type.is(DataTypeRoot.BIGINT) && (!isSet || Numbers.isWhole(plain))) {
            return Numbers.whole(plain);
        }
        if (plain.length() > ValueReader.MAX_NUMBER_DIGITS) {
            return null;
        }
        return converted(
                Numbers.isFinite(plain)
                        ? JsonNodeFactory.instance.numberNode(new BigDecimal(plain))
                        : JsonNodeFactory.instance.stringNode(plain));
    }

    private @Nullable Object time(String text) {
        Moments.Moment moment = Moments.parse(text, order);
        LocalDateTime periodStart = moment == null && isSet ? Period.startOf(text) : null;
        moment = periodStart == null ? moment : new Moments.Moment(periodStart, false, false);
        boolean wantsZone = type.is(DataTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
        if (moment == null || (moment.hasZone() != wantsZone && !(isSet && wantsZone))) {
            return null;
        }
        if (type.is(DataTypeRoot.DATE)) {
            boolean fits = isSet ? moment.time().toLocalTime().equals(LocalTime.MIDNIGHT) : !moment.hasTime();
            return fits ? (Object) (int) moment.time().toLocalDate().toEpochDay() : null;
        }
        int nanosPerTick = (int) Math.pow(10, 9 - DataTypeChecks.getPrecision(type));
        return moment.nanos() % nanosPerTick == 0 ? Timestamp.fromLocalDateTime(moment.time()) : null;
    }

    /** Null if the text is not JSON. */
    public static @Nullable JsonNode json(String text) {
        try {
            return JsonMapper.shared().readTree(text);
        } catch (JacksonException e) {
            return null;
        }
    }

    private @Nullable Object converted(@Nullable JsonNode json) {
        try {
            return json == null ? null : ValueReader.fromJson(json, type);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
