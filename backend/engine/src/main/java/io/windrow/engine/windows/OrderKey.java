package io.windrow.engine.windows;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.Periods;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueWriter;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * The column that orders a group's rows, and the {@code long} that each of its values sorts as. With periods that is the
 * number of the value's period. A uint64 is moved down by 2^63, so that it sorts as a signed number.
 *
 * @param hasTimezone whether the spec names one
 */
record OrderKey(Column column, @Nullable Periods periods, boolean hasTimezone) {
    private static final int MOST_TEXTS_KEPT = 1 << 16;
    private static final BigInteger UNSIGNED_SHIFT = BigInteger.ONE.shiftLeft(Long.SIZE - 1);

    /** Gives a row's order value. An {@link IllegalArgumentException} says why it has none. One thread uses an instance. */
    interface Reader {
        long at(DataGetters row, int position);
    }

    String name() {
        return column.name();
    }

    private boolean isUnsigned() {
        return periods == null && Types.isUint64(column.type());
    }

    Reader reader() {
        DataType type = column.type();
        DataTypeRoot root = type.getTypeRoot();
        Periods times = periods;
        if (times == null) {
            return isUnsigned() ? this::unsignedAt : (row, position) -> Types.integerAt(row, position, root);
        }
        EpochUnit unit = times.unit();
        if (unit != null) {
            return (row, position) -> numberOf(times, times.local(counted(unit, row, position)));
        }
        return switch (root) {
            case DATE ->
                (row, position) -> numberOf(
                        times, LocalDate.ofEpochDay(row.getInt(position)).atStartOfDay());
            case TIMESTAMP_WITHOUT_TIME_ZONE ->
                (row, position) ->
                        numberOf(times, Types.timestampAt(row, position, type).toLocalDateTime());
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                (row, position) -> numberOf(
                        times,
                        times.local(Types.timestampAt(row, position, type).toInstant()));
            default -> textReader(times);
        };
    }

    private long unsignedAt(DataGetters row, int position) {
        Long order = unsigned(
                Types.decimalAt(row, position, column.type()).toBigDecimal().toBigInteger());
        if (order == null) {
            throw new IllegalArgumentException("is outside the range of a uint64");
        }
        return order;
    }

    private static @Nullable Long unsigned(@Nullable BigInteger value) {
        return value == null || value.signum() < 0 || value.bitLength() > Long.SIZE
                ? null
                : value.longValue() ^ Long.MIN_VALUE;
    }

    private Instant counted(EpochUnit unit, DataGetters row, int position) {
        DataType type = column.type();
        Instant time = unit.instantOf(
                Types.isInteger(type)
                        ? (Object) Types.integerAt(row, position, type.getTypeRoot())
                        : Types.decimalAt(row, position, type));
        if (!EpochUnit.isPlausible(time)) {
            throw new IllegalArgumentException(
                    "is outside the years 0 to 9999 when time_unit is %s, so it may need a finer unit".formatted(unit));
        }
        return time;
    }

    private Reader textReader(Periods times) {
        // Many series have the same times, and parsing a time takes far longer than looking it up.
        Map<String, Long> known = new HashMap<>();
        String fault = Types.isText(column.type())
                ? "is no time such as 2021-05-31, 2021-05 or 1998 Q1"
                : "is no year of four digits, and there is no time_unit to make it a time since 1970";
        return (row, position) -> {
            if (known.size() > MOST_TEXTS_KEPT) {
                known.clear();
            }
            return known.computeIfAbsent(
                    ValueWriter.toJson(row, position, column.type()).asString(), text -> {
                        LocalDateTime time = times.local(text);
                        if (time == null) {
                            throw new IllegalArgumentException(fault);
                        }
                        return numberOf(times, time);
                    });
        };
    }

    private static long numberOf(Periods times, LocalDateTime time) {
        if (!times.period().holds(time)) {
            throw new IllegalArgumentException("is on a weekend, and freq is " + times.period());
        }
        return times.period().numberOf(time);
    }

    /** An order value that a spec gives. It is null when absent or, with a fault noted, wrong. */
    @Nullable
    Long read(@Nullable JsonNode value, SpecNode at) {
        if (value == null) {
            return null;
        }
        BigInteger whole = SpecRecords.wholeNumber(value);
        Long signed = whole != null && whole.bitLength() < Long.SIZE ? Long.valueOf(whole.longValue()) : null;
        Long order = periods != null ? periods.numberOf(value) : isUnsigned() ? unsigned(whole) : signed;
        if (order == null) {
            at.expected(
                    periods != null
                            ? "a time such as 2021-05-31, 2021-05-31 14:00, 2021-05 or 1998 Q1"
                            : "a whole number" + (isUnsigned() ? " from 0 to " + Long.toUnsignedString(-1) : ""));
        }
        return order;
    }

    /** An order value as a version's groups give it: the stored number, or that of its period. */
    BigInteger number(long order) {
        return isUnsigned() ? BigInteger.valueOf(order).add(UNSIGNED_SHIFT) : BigInteger.valueOf(order);
    }

    /** An order value as a spec has it. */
    JsonNode spell(long order) {
        if (periods != null) {
            return JsonNodeFactory.instance.stringNode(periods.period().spell(order));
        }
        BigInteger number = number(order);
        return number.bitLength() < Long.SIZE
                ? ValueWriter.integer(number.longValue())
                : JsonNodeFactory.instance.stringNode(number.toString());
    }

    String step() {
        return periods == null ? "1" : "one period of " + periods.period();
    }

    /** The normal form's {@code timezone}. UTC is left out unless it overrides the column's own zone. */
    @Nullable
    String timezone() {
        if (periods == null || !periods.period().followsCalendar()) {
            return null;
        } else if (!periods.zone().equals(ZoneOffset.UTC)) {
            return periods.zone().getId();
        }
        return column.timezone() == null || column.timezone().equals(ZoneOffset.UTC) ? null : "UTC";
    }
}
