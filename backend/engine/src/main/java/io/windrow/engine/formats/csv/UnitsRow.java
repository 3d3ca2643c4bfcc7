package io.windrow.engine.formats.csv;

import io.windrow.engine.formats.text.Cell;
import io.windrow.engine.formats.text.Numbers;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A first row that may hold units, such as {@code s,°C,m/s}. It has no number or date, and has text in two or more
 * columns that otherwise hold those. It is suspected from the file's first rows, and confirmed once the columns' types
 * are known.
 *
 * @param cells one for each column, without the space around it
 */
record UnitsRow(long line, List<String> cells) {
    private static final Set<String> DASHES = Set.of("-", "\u2013", "\u2014");
    private static final int SAMPLED_ROWS = 20;

    /** Among units, a dash marks a column that has none. */
    static boolean isDash(String cell) {
        return DASHES.contains(cell);
    }

    static @Nullable UnitsRow suspect(CsvLayout layout, CsvOptions options) throws IOException {
        UnitsRow first;
        try (CsvRecords records = layout.open(bytes -> {})) {
            List<String> cells = layout.next(records);
            if (cells == null) {
                return null;
            }
            first = new UnitsRow(
                    records.line(),
                    cells.stream().limit(layout.names().size()).map(Cell::strip).toList());
        }
        if (first.cells.stream().anyMatch(UnitsRow::isNumberOrDate)) {
            return null;
        }
        boolean[] hasText = new boolean[first.cells.size()];
        CsvLayout without = layout.without(first);
        try (CsvRecords records = without.open(bytes -> {})) {
            List<String> cells;
            for (int row = 0; row < SAMPLED_ROWS && (cells = without.next(records)) != null; row++) {
                for (int i = 0; i < hasText.length; i++) {
                    String cell = Cell.strip(cells.get(i));
                    hasText[i] = hasText[i] || (isText(cell, options) && !isNumberOrDate(cell));
                }
            }
        }
        return first.fits(column -> !hasText[column], column -> false, options) ? first : null;
    }

    /** Whether the other rows confirm that this one holds units. */
    boolean isConfirmedBy(List<ColumnEvidence> columns, CsvOptions options) {
        return fits(
                column -> columns.get(column).holdsNumbersOrDates(),
                column -> columns.get(column).hasDash(),
                options);
    }

    /**
     * A dash may be a missing value. It counts as a unit only if no other row has a dash there, and this row has no
     * other data.
     */
    private boolean fits(IntPredicate holdsValues, IntPredicate usesDashes, CsvOptions options) {
        long texts = columns()
                .filter(i -> holdsValues.test(i) && isText(cells.get(i), options))
                .count();
        long dashes = columns()
                .filter(i -> holdsValues.test(i) && isDash(cells.get(i)) && options.isNullWord(cells.get(i)))
                .filter(usesDashes.negate())
                .count();
        boolean hasData = columns()
                .anyMatch(i -> !cells.get(i).isEmpty()
                        && !isDash(cells.get(i))
                        && !(holdsValues.test(i) && isText(cells.get(i), options)));
        return texts >= 2 || (dashes > 0 && !hasData && cells.size() > 1);
    }

    private IntStream columns() {
        return IntStream.range(0, cells.size());
    }

    private static boolean isText(String cell, CsvOptions options) {
        return !options.isNull(cell) && !options.isNullWord(cell);
    }

    private static boolean isNumberOrDate(String cell) {
        return Numbers.isNumber(cell) || CsvLayout.isValue(cell);
    }

    boolean isRepeatedBy(List<String> row) {
        return columns().allMatch(i -> Cell.strip(row.get(i)).equals(cells.get(i)));
    }

    void warn(CsvLayout layout) {
        List<String> units = columns()
                .filter(i -> !cells.get(i).isEmpty())
                .mapToObj(i -> "%s [%s]".formatted(Wording.brief(layout.name(i)), Wording.brief(cells.get(i))))
                .toList();
        layout.file()
                .survey()
                .warn(
                        "UNITS_LEFT_OUT",
                        "Line %d of '%s' is taken for units, and left out: %s. If it is data, list its cells in options.null_values, or give their columns the type STRING in options.types."
                                .formatted(line, layout.file().name(), Wording.names(units)));
    }
}
