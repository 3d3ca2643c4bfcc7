package io.windrow.engine.formats.csv;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.files.Listing;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.text.Cell;
import io.windrow.engine.formats.text.Numbers;
import io.windrow.engine.formats.text.TextFile;
import io.windrow.engine.value.Moments;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a CSV file's table is, and what separates its cells.
 *
 * @param isPadded whether the writer put spaces around cells
 * @param headerLine 0 if there is none
 * @param names the header's cells up to the last that is not blank
 * @param units the row below the header that is left out
 */
record CsvLayout(
        TextFile file,
        char separator,
        boolean isPadded,
        long headerLine,
        List<String> names,
        @Nullable UnitsRow units) {
    /** In order of preference: a comma is the likeliest to be part of a cell. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',');

    private static final Pattern TOTAL =
            Pattern.compile("(?i)((grand |sub)?totals?|sum|summe|gesamt|totale?|totaal):?");
    private static final int SAMPLED_RECORDS = 200;
    private static final int SAMPLED_CHARACTERS = 1 << 20;
    private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=(.)\"?[,;\t]*[\r\n].*", Pattern.DOTALL);

    private record Line(long number, List<String> cells) {
        int width() {
            return CsvRecords.width(cells);
        }
    }

    static CsvLayout of(TextFile file, CsvOptions options) throws IOException {
        Matcher hint = EXCEL_HINT.matcher(start(file));
        boolean hasHint = hint.matches();
        char separator = options.separator() != null
                ? options.separator()
                : hasHint ? hint.group(1).charAt(0) : separator(file);
        file.survey().detected().putIfAbsent("separator", separator == '\t' ? "tab" : String.valueOf(separator));
        List<Line> lines = sample(file, separator, true, Objects.requireNonNullElse(options.headerRow(), 0)).stream()
                .filter(line -> !hasHint || line.number() > 1)
                .toList();
        if (lines.isEmpty()) {
            throw Source.invalid(
                    "'%s' is empty, or ends before its header. Give it a header row.".formatted(file.name()));
        }
        if (Objects.equals(options.headerRow(), 0)) {
            return new CsvLayout(
                    file,
                    separator,
                    false,
                    hasHint ? 1 : 0,
                    Collections.nCopies(lines.get(0).cells().size(), ""),
                    null);
        }
        Line header = options.headerRow() == null ? header(file, lines) : lines.get(0);
        file.survey().detected().putIfAbsent("header_row", Long.toString(header.number()));
        List<String> cells = header.cells().subList(0, header.width());
        boolean isPadded = cells.stream().anyMatch(cell -> !cell.isBlank() && !cell.equals(Cell.strip(cell)))
                || start(file)
                        .lines()
                        .skip(header.number() - 1)
                        .limit(1)
                        .anyMatch(text -> text.contains(separator + " \""));
        return new CsvLayout(
                file,
                separator,
                isPadded,
                header.number(),
                cells.stream().map(Cell::strip).toList(),
                null);
    }

    CsvLayout without(@Nullable UnitsRow leftOut) {
        return new CsvLayout(file, separator, isPadded, headerLine, names, leftOut);
    }

    private static String start(TextFile file) throws IOException {
        try (Reader text = file.open(bytes -> {}, "")) {
            CharBuffer start = CharBuffer.allocate(1 << 14);
            while (start.hasRemaining() && text.read(start) >= 0) {}
            return start.flip().toString();
        }
    }

    /** Picks the separator with which the largest share of records has the same number of cells, and more than one. */
    private static char separator(TextFile file) throws IOException {
        char best = Listing.extension(file.file()).equals("tsv") ? '\t' : ',';
        double bestShare = 0;
        for (char separator : SEPARATORS) {
            List<Line> lines = sample(file, separator, false, 0);
            int usual = usual(lines, line -> line.cells().size());
            double share = (double) lines.stream()
                            .filter(line -> line.cells().size() == usual)
                            .count()
                    / lines.size();
            if (usual > 1 && share > bestShare) {
                best = separator;
                bestShare = share;
            }
        }
        return best == ',' && isColumnOfDecimalCommas(sample(file, ';', false, 0)) ? ';' : best;
    }

    /** A file of one column has no separator, so its writer had no reason to put {@code 3,5} in quotes. */
    private static boolean isColumnOfDecimalCommas(List<Line> lines) {
        List<String> texts = lines.stream()
                .map(line -> Cell.strip(String.join(";", line.cells())))
                .toList();
        List<String> withCommas =
                texts.stream().filter(text -> text.contains(",")).toList();
        return !withCommas.isEmpty()
                && !texts.get(0).contains(",")
                && withCommas.stream().allMatch(Numbers::isNumber);
    }

    /** The most frequent width. In a tie, the one that occurs first. */
    private static int usual(List<Line> lines, ToIntFunction<Line> width) {
        Map<Integer, Integer> counts = new LinkedHashMap<>();
        lines.forEach(line -> counts.merge(width.applyAsInt(line), 1, Integer::sum));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /**
     * The file's first records. A syntax error ends the sample, and is thrown only if the separator is final and no
     * record was read.
     */
    private static List<Line> sample(TextFile file, char separator, boolean isChosen, long fromLine)
            throws IOException {
        List<Line> lines = new ArrayList<>();
        long characters = 0;
        try (CsvRecords records = new CsvRecords(file, separator, true, bytes -> {})) {
            for (List<String> cells;
                    lines.size() < SAMPLED_RECORDS
                            && characters < SAMPLED_CHARACTERS
                            && (cells = records.next()) != null; ) {
                if (records.line() >= fromLine) {
                    lines.add(new Line(records.line(), cells));
                    characters += cells.stream().mapToInt(String::length).sum();
                }
            }
        } catch (WindrowException e) {
            if (isChosen && lines.isEmpty()) {
                throw e;
            }
        }
        return lines;
    }

    /** The first record that is as wide as those below it. Narrower ones above it are titles. */
    private static Line header(TextFile file, List<Line> lines) {
        int at = 0;
        while (at + 1 < lines.size() && isTitle(lines.get(at), lines.subList(at + 1, lines.size()))) {
            at++;
        }
        Line header = lines.get(at);
        List<Line> below = lines.subList(at + 1, lines.size());
        if (looksLikeData(header, below)) {
            throw Options.needed(
                    "header_row",
                    "Line %d of '%s' should be the header, but looks like data: %s. Set options.header_row to the header's line, or to 0 if there is none."
                            .formatted(header.number(), file.name(), Wording.brief(header.cells())));
        }
        if (at > 0) {
            file.survey()
                    .warn(
                            "TITLE_LEFT_OUT",
                            "The header of '%s' is in line %d, and the lines above it are left out. If that is wrong, set options.header_row."
                                    .formatted(file.name(), header.number()));
        }
        return header;
    }

    private static boolean isTitle(Line line, List<Line> below) {
        return groupsColumns(line, below)
                || line.width() < usual(below, Line::width)
                || (line.width() == 1
                        && below.get(0).width() > 1
                        && below.get(0).cells().stream().noneMatch(CsvLayout::isValue));
    }

    /**
     * Whether a line looks like a spreadsheet's merged cells above the header, which leave gaps. A blank first cell
     * does not count.
     */
    private static boolean groupsColumns(Line line, List<Line> below) {
        return line.cells().subList(0, line.width()).stream().skip(1).anyMatch(String::isBlank)
                && below.size() > 1
                && below.get(0).cells().stream().noneMatch(cell -> cell.isBlank() || isValue(cell))
                && below.get(1).cells().stream().anyMatch(CsvLayout::isValue);
    }

    /** Warns if the last row looks like a total. The row is still imported, since it may be data. */
    void warnIfTotal(List<String> lastRow) {
        if (lastRow.stream()
                .map(Cell::strip)
                .filter(cell -> !cell.isEmpty())
                .limit(1)
                .anyMatch(TOTAL.asMatchPredicate())) {
            file.survey()
                    .warn(
                            "TOTAL_ROW",
                            "The last row of '%s' looks like a total: %s. It is imported like the others; if it is no data, remove it or filter it out."
                                    .formatted(file.name(), Wording.brief(lastRow)));
        }
    }

    /**
     * Whether the supposed header is a data row. It may count years or 0, 1, 2, but otherwise it must have a name
     * above some number or date.
     */
    private static boolean looksLikeData(Line header, List<Line> below) {
        List<String> values = header.cells().stream()
                .filter(CsvLayout::isValue)
                .map(Cell::strip)
                .toList();
        boolean countsUp = values.size() > 1
                && values.stream().allMatch(value -> value.matches("\\d{1,4}"))
                && (values.get(0).equals("0") || values.get(0).length() == 4)
                && IntStream.range(1, values.size())
                        .allMatch(i -> Integer.parseInt(values.get(i)) == Integer.parseInt(values.get(0)) + i);
        List<String> next = below.isEmpty() ? List.of() : below.get(0).cells();
        boolean namesAValue = IntStream.range(0, Math.min(header.width(), next.size()))
                .anyMatch(i -> isValue(next.get(i))
                        && !isValue(header.cells().get(i))
                        && !header.cells().get(i).isBlank());
        return !values.isEmpty() && !countsUp && !namesAValue;
    }

    static boolean isValue(String cell) {
        String text = Cell.strip(cell);
        return text.chars().anyMatch(Character::isDigit)
                && (Numbers.plain(text, Numbers.POINT) != null
                        || Numbers.plain(text, Numbers.COMMA) != null
                        || Stream.of(Moments.Order.values()).anyMatch(order -> Moments.parse(text, order) != null));
    }

    /** A column with no name is called by its number. */
    String name(int position) {
        return names.get(position).isEmpty() ? "column_" + (position + 1) : names.get(position);
    }

    CsvRecords open(LongConsumer bytesRead) throws IOException {
        return new CsvRecords(file, separator, isPadded, bytesRead);
    }

    /** The next record below the header, which has a cell for each name, or null after the last. */
    @Nullable
    List<String> next(CsvRecords records) {
        boolean followsHeader = false;
        for (List<String> cells = records.next(); cells != null; cells = records.next()) {
            if (records.line() <= headerLine) {
                followsHeader = true;
                continue;
            }
            int width = CsvRecords.width(cells);
            if (cells.size() < names.size() || width > names.size()) {
                throw cells.size() < names.size()
                        ? file.badValue(
                                records.line(),
                                name(cells.size()),
                                "is missing: the line has %d of the header's %d cells. Complete or remove the line."
                                        .formatted(cells.size(), names.size()))
                        : file.badValue(
                                records.line(),
                                name(names.size() - 1),
                                "is followed by more cells: the line has %d, and the header %d. Put quotes around a cell that holds a '%s'."
                                        .formatted(width, names.size(), separator));
            }
            if (followsHeader && units != null && units.isRepeatedBy(cells)) {
                followsHeader = false;
                continue;
            }
            if (!repeatsHeader(cells)) {
                return cells;
            }
            followsHeader = true;
            file.survey()
                    .warn(
                            "HEADER_REPEATED",
                            "Lines of '%s' that repeat its header are left out.".formatted(file.name()));
        }
        return null;
    }

    private boolean repeatsHeader(List<String> cells) {
        for (int i = names.size() - 1; i >= 0; i--) {
            if (!Cell.strip(cells.get(i)).equals(names.get(i))) {
                return false;
            }
        }
        return names.size() > 1;
    }
}
