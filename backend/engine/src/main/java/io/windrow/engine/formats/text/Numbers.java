package io.windrow.engine.formats.text;

import io.windrow.engine.value.ValueReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/** Reads numbers as people write them. */
public final class Numbers {
    public static final int POINT = 1;
    public static final int COMMA = 2;
    /** Stands for the sign of a number that has neither {@code %} nor a currency sign. */
    public static final char NO_SIGN = 0;

    static final int LONGEST = 400;
    /** A double holds every integer of up to this many digits exactly. */
    private static final int EXACT_DIGITS = 15;
    /** A longer integer that starts with a plus sign is taken for a telephone number. */
    private static final int LONGEST_SIGNED = 7;

    private static final Pattern WITH_POINT = pattern("\\.", ",");
    private static final Pattern WITH_COMMA = pattern(",", "\\.");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(nan|inf|infinity)");

    private Numbers() {}

    private static Pattern pattern(String mark, String grouping) {
        String grouped = "[1-9]\\d{0,2}(?<group>[" + grouping + " '\u2019\u00a0\u202f])(\\d{2,3}\\k<group>)*\\d{3}";
        return Pattern.compile(
                "[+\\-\u2212]?(?=" + mark + "?\\d)(" + grouped + "|\\d*)(" + mark + "\\d*)?([eE][+-]?\\d{1,3})?");
    }

    /** The number in Java's spelling, or null if the text is none with this decimal mark. */
    public static @Nullable String plain(String text, int mark) {
        if (isPlain(text, mark == POINT)) {
            return text;
        }
        if (text.length() > LONGEST) {
            return null;
        }
        if ((mark == POINT ? WITH_POINT : WITH_COMMA).matcher(text).matches()) {
            return text.replaceAll(mark == POINT ? "[^\\d.eE+\\-\u2212]" : "[^\\d,eE+\\-\u2212]", "")
                    .replace(',', '.')
                    .replace('\u2212', '-');
        }
        if (NOT_FINITE.matcher(text).matches()) {
            return text.toLowerCase(Locale.ROOT).endsWith("nan")
                    ? "NaN"
                    : text.startsWith("-") ? "-Infinity" : "Infinity";
        }
        return null;
    }

    /** The {@code %} or currency sign before or after a number, as in {@code 12 %}, {@code -$5} and {@code $-5}. */
    public static char signOf(String text) {
        int position = signPosition(text);
        return position < 0 ? NO_SIGN : text.charAt(position);
    }

    /** The text without that sign, and without the space beside it. */
    public static String withoutSign(String text) {
        int position = signPosition(text);
        return position < 0
                ? text
                : Cell.strip(text.substring(0, position).replace('\u202f', ' '))
                        + Cell.strip(text.substring(position + 1).replace('\u202f', ' '));
    }

    private static int signPosition(String text) {
        if (text.length() < 2) {
            return -1;
        }
        int start = "+-\u2212".indexOf(text.charAt(0)) < 0 ? 0 : 1;
        return isSign(text.charAt(start)) ? start : isSign(text.charAt(text.length() - 1)) ? text.length() - 1 : -1;
    }

    private static boolean isSign(char letter) {
        return letter == '%' || letter == '\uff05' || Character.getType(letter) == Character.CURRENCY_SYMBOL;
    }

    /** Whether the text is a number with either decimal mark, and with or without a sign. */
    public static boolean isNumber(String text) {
        String bare = withoutSign(text);
        return plain(bare, POINT) != null || plain(bare, COMMA) != null;
    }

    public static boolean isFinite(String plain) {
        return !Character.isLetter(plain.charAt(plain.length() - 1));
    }

    private static boolean isPlain(String text, boolean mayHavePoint) {
        int digits = 0;
        boolean allowsPoint = mayHavePoint;
        for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter >= '0' && letter <= '9') {
                digits++;
            } else if (letter == '.' && allowsPoint) {
                allowsPoint = false;
            } else {
                return false;
            }
        }
        return digits > 0;
    }

    /**
     * Whether digits are more likely an identifier, such as 007 or +4930123456, which storing as a number would
     * change.
     */
    public static boolean isName(String plain) {
        int start = plain.charAt(0) == '-' || plain.charAt(0) == '+' ? 1 : 0;
        boolean leadingZero =
                plain.length() > start + 1 && plain.charAt(start) == '0' && Character.isDigit(plain.charAt(start + 1));
        return leadingZero || (plain.charAt(0) == '+' && plain.length() > LONGEST_SIGNED && isWhole(plain));
    }

    public static boolean isWhole(String plain) {
        for (int i = plain.length() - 1; i > 0; i--) {
            if (plain.charAt(i) > '9' || plain.charAt(i) < '0') {
                return false;
            }
        }
        return plain.charAt(0) != '.';
    }

    public static @Nullable Long whole(String plain) {
        boolean fits = isWhole(plain)
                && (plain.length() < 19
                        || (plain.length() <= ValueReader.MAX_NUMBER_DIGITS
                                && new BigInteger(plain).bitLength() < Long.SIZE));
        return fits ? Long.valueOf(plain) : null;
    }

    /** The number as a double, or null if it is too large or is an integer that a double would round. */
    public static @Nullable Double floating(String plain) {
        double value = NumberInput.parseDouble(plain, true);
        boolean loses = Double.isInfinite(value)
                ? !plain.endsWith("y")
                : plain.length() > EXACT_DIGITS
                        && isWhole(plain)
                        && (plain.length() > ValueReader.MAX_NUMBER_DIGITS
                                || new BigDecimal(value).compareTo(new BigDecimal(plain)) != 0);
        return loses ? null : value;
    }
}
