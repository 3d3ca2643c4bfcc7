package io.windrow.engine.temporal.scalars;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.Moments;
import io.windrow.engine.value.Types;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import tools.jackson.databind.JsonNode;

/**
 * Represents times as ticks since 1970 in UTC. A tick is a microsecond, or a nanosecond if some table has those.
 *
 * @param hasFinerUnits whether a table's {@code time_unit} is below seconds, so that a user may by mistake give the
 *     spec's own times in it
 */
public record Ticks(long perSecond, boolean hasFinerUnits) {
    public static final long MICROS = 1_000_000;
    public static final long NANOS = 1_000_000_000;
    static final long SECONDS_PER_DAY = 86_400;

    public static boolean isTime(DataType type) {
        return Types.isWhole(type) || type.is(DataTypeRoot.DATE) || type.is(DataTypeFamily.TIMESTAMP);
    }

    /** Adds without overflow: the sum stops at the ends of a long's range, which no real time reaches. */
    public static long plus(long time, long span) {
        long sum = time + span;
        return ((time ^ sum) & (span ^ sum)) >= 0 ? sum : span < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    public static Instant instantOf(Object value, DataType type) {
        if (value instanceof Decimal) {
            return EpochUnit.S.instantOf(value);
        }
        return value instanceof Timestamp time
                ? time.toInstant()
                : Instant.ofEpochSecond(
                        ((Number) value).longValue() * (type.is(DataTypeRoot.DATE) ? SECONDS_PER_DAY : 1));
    }

    /** Converts a column's value to ticks, rounding down. {@code unit} applies only to a column of integers. */
    public long of(Object value, Column column, EpochUnit unit) {
        try {
            return of(Types.isWhole(column.type()) ? unit.instantOf(value) : instantOf(value, column.type()));
        } catch (ArithmeticException | DateTimeException e) {
            throw Fault.OVERFLOW.inData(
                    "/spec/tables",
                    "Column '%s' has %s, which is beyond the times that can be held. An integer counts %s since 1970; set time_unit if it counts another of s, ms, us and ns."
                            .formatted(column.name(), value, unit));
        }
    }

    private long of(Instant time) {
        return Math.addExact(
                Math.multiplyExact(time.getEpochSecond(), perSecond),
                time.get(ChronoField.NANO_OF_SECOND) / nanosEach());
    }

    private long nanosEach() {
        return NANOS / perSecond;
    }

    public Instant instant(long time) {
        return Instant.ofEpochSecond(Math.floorDiv(time, perSecond), Math.floorMod(time, perSecond) * nanosEach());
    }

    public Timestamp timestamp(long time) {
        long perMilli = perSecond / 1000;
        return Timestamp.fromEpochMillis(
                Math.floorDiv(time, perMilli), (int) (Math.floorMod(time, perMilli) * nanosEach()));
    }

    public DataType type() {
        return DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(perSecond == NANOS ? 9 : 6);
    }

    public long time(JsonNode json, SpecNode field) {
        Moments.Moment moment = json.isString() && json.asString().matches("\\d{4}-.*")
                ? Moments.parse(json.asString(), Moments.Order.YMD)
                : null;
        if (hasFinerUnits
                && json.isIntegralNumber()
                && json.canConvertToLong()
                && !EpochUnit.isPlausible(EpochUnit.S.instantOf(json.longValue()))) {
            throw Fault.BAD_TYPE.at(
                    field,
                    "is %s, which counts seconds whatever a table's time_unit is. Give seconds, or a time such as 2024-05-31T14:00:00.250Z."
                            .formatted(json));
        }
        try {
            if (moment != null || (json.isIntegralNumber() && json.canConvertToLong())) {
                return of(
                        moment != null
                                ? moment.time().toInstant(ZoneOffset.UTC)
                                : Instant.ofEpochSecond(json.longValue()));
            }
        } catch (ArithmeticException | DateTimeException e) {
            throw Fault.BAD_TYPE.at(
                    field, "is %s, which is beyond the times that can be held. Give a nearer one.".formatted(json));
        }
        field.expected("a time such as 2024-05-31 or 2024-05-31T14:00:00Z, or seconds since 1970");
        throw new Reading.Abandoned();
    }

    public long duration(String text, SpecNode field) {
        try {
            Duration span = Duration.parse(text);
            return of(Instant.EPOCH.plus(span));
        } catch (ArithmeticException | DateTimeException e) {
            field.expected("a duration in days at most, such as P30D, -P7D or PT12H");
            throw new Reading.Abandoned();
        }
    }

    public long positiveDuration(String text, SpecNode field) {
        long span = duration(text, field);
        if (span <= 0) {
            throw Fault.BAD_TYPE.at(field, "is %s. Give a duration above zero.".formatted(field.json()));
        }
        return span;
    }
}
