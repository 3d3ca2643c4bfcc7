package io.windrow.engine.value;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as people write them. */
public final class Moments {
    private static final String TIME =
            "(?:(?:T|,? +)(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?(?:[ \u202f]?([ap])m)? ?(Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?)?";
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
    private static final Pattern MOMENT = Pattern.compile(
            WEEKDAY
                    + "(\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?([./ -]) ?(\\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?(?:,? |\\2 ?)(\\d{1,4})"
                    + TIME,
            Pattern.CASE_INSENSITIVE);
    /** As POSIX has it, 69 is 1969 and 68 is 2068. */
    private static final int FIRST_SHORT_YEAR = 1969;

    private static final int LONGEST = 64;

    private Moments() {}

    /**
     * The order of day, month and year in a date. It is ignored if the date starts with a four-digit year, or names its
     * month.
     */
    public enum Order {
        DMY,
        MDY,
        YMD
    }

    /** A parsed date or time. If the text had a zone, {@code time} has been converted to UTC. */
    public record Moment(LocalDateTime time, boolean hasTime, boolean hasZone) {
        public int nanos() {
            return time.get(ChronoField.NANO_OF_SECOND);
        }
    }

    public static @Nullable Moment parse(String text, Order order) {
        try {
            Moment plain = parseIso(text);
            Matcher parts = plain != null || text.length() > LONGEST ? null : MOMENT.matcher(text);
            LocalDate date = parts != null && parts.matches()
                    ? date(parts.group(1), parts.group(3), parts.group(4), parts.group(2), order)
                    : null;
            return parts == null || date == null ? plain : withTime(date, parts);
        } catch (DateTimeException | NumberFormatException e) {
            return null;
        }
    }

    /** The zone with an IANA name or an offset such as +09:00, or null. Every name of UTC gives {@link ZoneOffset#UTC}. */
    public static @Nullable ZoneId zone(String name) {
        try {
            ZoneId zone = ZoneId.of(name);
            return zone.normalized().equals(ZoneOffset.UTC) ? ZoneOffset.UTC : zone;
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** The two usual spellings, without the cost of the pattern. */
    private static @Nullable Moment parseIso(String text) {
        boolean hasTime = text.length() == 19
                && (text.charAt(10) == ' ' || text.charAt(10) == 'T')
                && text.charAt(13) == ':'
                && text.charAt(16) == ':';
        if ((text.length() != 10 && !hasTime)
                || text.charAt(4) != '-'
                || text.charAt(7) != '-'
                || !Character.isDigit(text.charAt(0))) {
            return null;
        }
        LocalDate date = LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10));
        return new Moment(
                hasTime
                        ? date.atTime(number(text, 11, 13), number(text, 14, 16), number(text, 17, 19))
                        : date.atStartOfDay(),
                hasTime,
                false);
    }

    private static int number(String text, int from, int to) {
        return Integer.parseUnsignedInt(text, from, to, 10);
    }

    private static @Nullable LocalDate date(String first, String second, String third, String separator, Order order) {
        boolean namesMonth = Character.isLetter(first.charAt(0)) || Character.isLetter(second.charAt(0));
        if (!namesMonth && separator.equals(" ")) {
            return null;
        }
        if (Character.isLetter(first.charAt(0))) {
            return of(third, first, second);
        }
        if (first.length() == 4) {
            return of(first, second, third);
        }
        // Text such as 1.2.10 is a version number, not a date.
        if (!namesMonth && third.length() == 2 && separator.equals(".") && first.length() + second.length() < 4) {
            return null;
        }
        return switch (namesMonth ? Order.DMY : order) {
            case DMY -> of(third, second, first);
            case MDY -> of(third, first, second);
            case YMD -> of(first, second, third);
        };
    }

    private static @Nullable LocalDate of(String year, String month, String day) {
        if (year.length() % 2 != 0 || day.length() > 2) {
            return null;
        }
        int number = Integer.parseInt(year);
        return LocalDate.of(
                year.length() == 4 ? number : FIRST_SHORT_YEAR + Math.floorMod(number - FIRST_SHORT_YEAR, 100),
                month(month),
                Integer.parseInt(day));
    }

    /** A number, or the start of an English name. */
    static int month(String text) {
        return Stream.of(Month.values())
                .filter(month -> text.length() >= 3 && month.name().regionMatches(true, 0, text, 0, text.length()))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElseGet(() -> Integer.parseInt(text));
    }

    private static @Nullable Moment withTime(LocalDate date, Matcher parts) {
        if (parts.group(5) == null) {
            return new Moment(date.atStartOfDay(), false, false);
        }
        int hour = Integer.parseInt(parts.group(5));
        String half = parts.group(9);
        if (half != null && (hour < 1 || hour > 12)) {
            return null;
        }
        LocalDateTime time = date.atTime(
                half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0),
                Integer.parseInt(parts.group(6)),
                Integer.parseInt(Objects.requireNonNullElse(parts.group(7), "0")),
                Integer.parseInt((Objects.requireNonNullElse(parts.group(8), "") + "000000000").substring(0, 9)));
        String zone = parts.group(10);
        boolean isShifted = zone != null && !Character.isLetter(zone.charAt(0));
        return new Moment(
                isShifted ? time.minusSeconds(ZoneOffset.of(zone).getTotalSeconds()) : time, true, zone != null);
    }
}
