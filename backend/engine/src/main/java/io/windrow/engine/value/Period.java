package io.windrow.engine.value;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The spacing of a time series, spelt as in pandas: {@code 15min}, {@code D}, {@code M}. Periods are numbered from
 * 1970. Stored versions depend on that numbering, so it must never change.
 */
public record Period(int count, Unit unit) {
    public static final String EXPECTED = "a period such as 15min, h, D, B, W, M, Q or Y";
    private static final Pattern SPELLING = Pattern.compile("([1-9]\\d{0,5})?([A-Za-z]{1,3})(-[A-Z]{3})?");
    private static final Pattern YEAR_AND_MORE =
            Pattern.compile("(?i)(\\d{4})(?:[ /-]?Q([1-4])|[ -]?W(\\d\\d?)|[ /M-](\\d\\d?|[a-z]{3,9}))?");
    private static final Pattern YEAR_LAST = Pattern.compile("(?i)(Q[1-4]|[a-z]{3,9}|\\d\\d?)[ /-](\\d{4})");
    /** 1 January 1970 was a Thursday. */
    private static final int DAYS_SINCE_MONDAY = 3;

    private static final int WORKDAYS = 5;

    /** The units of a period. Each lists the spellings that it accepts, the normal one first. */
    public enum Unit {
        MILLISECOND(1, "ms", "L"),
        SECOND(1000, "s", "S"),
        MINUTE(60_000, "min", "T"),
        HOUR(3_600_000, "h", "H"),
        DAY(86_400_000, "D", "d"),
        WORKDAY(0, "B"),
        WEEK(0, "W"),
        MONTH(0, "M", "MS", "ME"),
        QUARTER(0, "Q", "QS", "QE"),
        YEAR(0, "Y", "YS", "YE", "A", "AS");

        private final long millis;
        private final String normal;
        private final String others;

        Unit(long millis, String normal, String... others) {
            this.millis = millis;
            this.normal = normal;
            this.others = String.join("|", others);
        }

        private int months() {
            return this == MONTH ? 1 : this == QUARTER ? 3 : 12;
        }
    }

    /**
     * Parses a period, or returns null. An anchor, as in W-MON, is ignored, because only the spacing of rows matters.
     */
    public static @Nullable Period parse(String text) {
        Matcher parts = SPELLING.matcher(text);
        return !parts.matches()
                ? null
                : Stream.of(Unit.values())
                        .filter(unit -> parts.group(2).equals(unit.normal)
                                || parts.group(2).matches(unit.others))
                        .filter(unit -> parts.group(3) == null || unit.compareTo(Unit.WEEK) >= 0)
                        .map(unit -> new Period(parts.group(1) == null ? 1 : Integer.parseInt(parts.group(1)), unit))
                        .findFirst()
                        .orElse(null);
    }

    /** The time that a text names, such as a date, 2021-05 or 1998 Q1, or null. */
    public static @Nullable LocalDateTime startOf(String text) {
        Moments.Moment moment = momentOf(text);
        return moment == null ? null : moment.time();
    }

    /** Like {@link #startOf(String)}, but also says whether the text has a zone. */
    public static Moments.@Nullable Moment momentOf(String text) {
        Moments.Moment moment = text.matches("\\d{4}\\D.*") ? Moments.parse(text, Moments.Order.YMD) : null;
        LocalDateTime start = moment == null ? startOfNamed(text) : null;
        return start == null ? moment : new Moments.Moment(start, false, false);
    }

    /** The start of a year, or of a quarter, month or week in it. */
    private static @Nullable LocalDateTime startOfNamed(String text) {
        Matcher turned = YEAR_LAST.matcher(text);
        Matcher parts = YEAR_AND_MORE.matcher(turned.matches() ? turned.group(2) + " " + turned.group(1) : text);
        if (!parts.matches()) {
            return null;
        }
        try {
            LocalDate year = LocalDate.of(Integer.parseInt(parts.group(1)), 1, 1);
            if (parts.group(3) != null) {
                return year.withDayOfMonth(4)
                        .with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, Long.parseLong(parts.group(3)))
                        .with(DayOfWeek.MONDAY)
                        .atStartOfDay();
            }
            int month = parts.group(2) != null
                    ? 3 * Integer.parseInt(parts.group(2)) - 2
                    : parts.group(4) == null ? 1 : Moments.month(parts.group(4));
            return year.withMonth(month).atStartOfDay();
        } catch (DateTimeException | NumberFormatException e) {
            return null;
        }
    }

    /** The number of the period that holds a time. A weekend counts with the Monday after it. */
    public long numberOf(LocalDateTime time) {
        long days = time.toLocalDate().toEpochDay() + DAYS_SINCE_MONDAY;
        long units = switch (unit) {
            case WORKDAY -> WORKDAYS * Math.floorDiv(days, 7) + Math.min(WORKDAYS, Math.floorMod(days, 7));
            case WEEK -> Math.floorDiv(days, 7);
            case MONTH, QUARTER, YEAR ->
                Math.floorDiv(12L * (time.getYear() - 1970) + time.getMonthValue() - 1, unit.months());
            default -> Math.floorDiv(time.toInstant(ZoneOffset.UTC).toEpochMilli(), unit.millis);
        };
        return Math.floorDiv(units, count);
    }

    /**
     * Whether the period is made of calendar days, which daylight saving can lengthen or shorten. Shorter periods count
     * elapsed time.
     */
    public boolean followsCalendar() {
        return unit.compareTo(Unit.DAY) >= 0;
    }

    public boolean holds(LocalDateTime time) {
        return unit != Unit.WORKDAY || time.getDayOfWeek().getValue() <= WORKDAYS;
    }

    public LocalDateTime startOf(long number) {
        long units = Math.multiplyExact(number, count);
        LocalDateTime epoch = LocalDate.EPOCH.atStartOfDay();
        return switch (unit) {
            case WORKDAY ->
                epoch.plusDays(7 * Math.floorDiv(units, WORKDAYS) + Math.floorMod(units, WORKDAYS) - DAYS_SINCE_MONDAY);
            case WEEK -> epoch.plusDays(7 * units - DAYS_SINCE_MONDAY);
            case MONTH, QUARTER, YEAR -> epoch.plusMonths(units * unit.months());
            default -> epoch.plus(Math.multiplyExact(units, unit.millis), ChronoUnit.MILLIS);
        };
    }

    /**
     * The time that many periods later, at the same place within its period. The last day of a month gives the last day
     * of a month.
     */
    public LocalDateTime after(LocalDateTime time, long periods) {
        long units = periods * count;
        return switch (unit) {
            case WORKDAY -> {
                Period one = new Period(1, unit);
                yield one.startOf(one.numberOf(time) + units).with(time.toLocalTime());
            }
            case WEEK -> time.plusWeeks(units);
            case MONTH, QUARTER, YEAR ->
                time.plusDays(1).getDayOfMonth() == 1
                        ? time.plusDays(1).plusMonths(units * unit.months()).minusDays(1)
                        : time.plusMonths(units * unit.months());
            default -> time.plus(units * unit.millis, ChronoUnit.MILLIS);
        };
    }

    /** The start of a numbered period, as text that {@link #startOf(String)} reads back. */
    public String spell(long number) {
        LocalDateTime start = startOf(number);
        return followsCalendar() ? start.toLocalDate().toString() : start.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }

    @Override
    public String toString() {
        return (count == 1 ? "" : String.valueOf(count)) + unit.normal;
    }
}
