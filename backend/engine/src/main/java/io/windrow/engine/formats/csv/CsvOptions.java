package io.windrow.engine.formats.csv;

import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.files.Where;
import io.windrow.engine.formats.text.Numbers;
import io.windrow.engine.formats.text.TextFile;
import io.windrow.engine.value.Moments;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The request's CSV options. Each is null if it is to be detected.
 *
 * @param headerRow the line of the header, from 1; 0 for none
 */
record CsvOptions(
        @Nullable Character separator,
        @Nullable Integer headerRow,
        @Nullable Integer mark,
        Moments.@Nullable Order order,
        @Nullable Set<String> nullValues) {
    private static final Option SEPARATOR =
            Option.of("separator", Option.ValueType.TEXT, "The character between cells");
    private static final Option HEADER_ROW = Option.of(
            "header_row", Option.ValueType.INTEGER, "The line that names the columns, from 1; 0 if none does");
    private static final Option DECIMAL = Option.of("decimal", Option.ValueType.TEXT, "The decimal mark, '.' or ','");
    private static final Option DATE_ORDER = Option.choice("date_order", "How to read 03/04/2025", "dmy", "mdy", "ymd");
    private static final Option NULL_VALUES =
            Option.of("null_values", Option.ValueType.TEXTS, "The cells that mean null");
    static final List<Option> ALL = List.of(
            SEPARATOR, HEADER_ROW, DECIMAL, DATE_ORDER, NULL_VALUES, TextFile.ENCODING, Option.TYPES, Where.OPTION);

    private static final Set<String> NULL_WORDS =
            Set.of("NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null", "None", "NaT", "\\N", "-", "\u2013", "\u2014");
    /** Matches k.A. (German for "not stated"), n.a. and n.d. */
    private static final Pattern NULL_ABBREVIATION = Pattern.compile("(?i)(k\\.\\h?a|n\\.\\h?[ad])\\.");

    private static final int LONGEST_NULL_WORD = 5;

    static CsvOptions of(Options options) {
        String separator =
                options.get(SEPARATOR, String.class, given -> given.matches("[^\"\r\n]|tab"), "one character, or tab");
        String mark = options.get(DECIMAL, String.class, Set.of(".", ",")::contains, "one of '.', ','");
        String order = options.oneOf(DATE_ORDER);
        List<String> nullValues = options.texts(NULL_VALUES);
        return new CsvOptions(
                separator == null ? null : (Character) (separator.equals("tab") ? '\t' : separator.charAt(0)),
                options.get(HEADER_ROW, Integer.class, line -> line >= 0, "the header's line, from 1, or 0 for none"),
                mark == null ? null : (Integer) (mark.equals(".") ? Numbers.POINT : Numbers.COMMA),
                order == null ? null : Moments.Order.valueOf(order.toUpperCase(Locale.ROOT)),
                nullValues == null ? null : Set.copyOf(nullValues));
    }

    /** Whether a cell is null in a column of any type. */
    boolean isNull(String stripped) {
        return stripped.isEmpty() || (nullValues != null && nullValues.contains(stripped));
    }

    /** Whether a cell is null unless its column is text. */
    boolean isNullWord(String stripped) {
        return nullValues == null
                && stripped.length() <= LONGEST_NULL_WORD
                && (NULL_WORDS.contains(stripped)
                        || (stripped.endsWith(".")
                                && NULL_ABBREVIATION.matcher(stripped).matches()));
    }
}
