package io.windrow.engine.browse;

import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;

/** Guesses tables' primary keys, time columns and foreign keys, from the columns' names and the values in the first rows. */
public final class LinkGuesses {
    private static final int KEY_ROWS = 200_000;
    private static final int REFERRING_ROWS = 2_000;
    private static final Pattern ID = Pattern.compile("(?i)(.*?)[_ ]?(id|key|code)");
    private static final Pattern MOMENT = Pattern.compile("(?i).*(time|date|created|_at).*");

    /** The time is a column that is always filled, and a timestamp or named like the day of an event. */
    public record GuessedTable(
            @Nullable String primaryKey, @Nullable String time) {}

    /** The overlap is the share of the column's values that were found among the keys that were read. */
    public record GuessedLink(String from, String column, String to, double overlap) {}

    public record Guesses(Map<String, GuessedTable> tables, List<GuessedLink> links) {}

    /** @param isWhole whether these are all of the table's keys */
    private record Key(Column column, Set<String> values, boolean isWhole) {}

    private LinkGuesses() {}

    /** Takes the tables by the names that a spec would give them. */
    public static Guesses of(Map<String, TableSnapshot> tables) {
        Map<String, Key> keys = new LinkedHashMap<>();
        Map<String, GuessedTable> guessed = new LinkedHashMap<>();
        tables.forEach((name, table) -> {
            Optional<Key> key = key(name, table);
            key.ifPresent(found -> keys.put(name, found));
            guessed.put(
                    name,
                    new GuessedTable(
                            key.map(found -> found.column().name()).orElse(null),
                            time(table).orElse(null)));
        });
        Set<String> stems = tables.keySet().stream().map(LinkGuesses::stem).collect(Collectors.toSet());
        List<GuessedLink> links = new ArrayList<>();
        tables.forEach((from, table) -> Stream.concat(candidates(table), floatIds(table, stems))
                .filter(column ->
                        !keys.containsKey(from) || !keys.get(from).column().equals(column))
                .forEach(column -> link(from, column, values(table, column, REFERRING_ROWS), keys)
                        .ifPresent(links::add)));
        return new Guesses(guessed, links);
    }

    private static Stream<Column> candidates(TableSnapshot table) {
        return table.columns().stream().filter(column -> Types.isWhole(column.type()) || Types.isText(column.type()));
    }

    /** pandas saves an integer column that has a missing value as floats. */
    private static Stream<Column> floatIds(TableSnapshot table, Set<String> stems) {
        return table.columns().stream()
                .filter(column -> Types.isFloating(column.type())
                        && (ID.matcher(column.name()).matches() || stems.contains(stem(column.name()))));
    }

    /** A name without case, punctuation, a plural's ending or an "id". */
    private static String stem(String name) {
        Matcher id = ID.matcher(name);
        return (id.matches() ? id.group(1) : name)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]", "")
                .replaceAll("(ie|e)?s$|[ey]$", "");
    }

    private static Optional<Key> key(String name, TableSnapshot table) {
        return candidates(table)
                .filter(column -> ID.matcher(column.name()).matches()
                        || column.equals(table.columns().get(0)))
                .sorted(Comparator.comparing(column ->
                        !stem(column.name()).isEmpty() && !stem(column.name()).equals(stem(name))))
                .flatMap(column -> {
                    List<Optional<String>> values = values(table, column, KEY_ROWS);
                    Set<String> distinct =
                            values.stream().flatMap(Optional::stream).collect(Collectors.toSet());
                    return distinct.size() == values.size()
                            ? Stream.of(new Key(column, distinct, values.size() < KEY_ROWS))
                            : Stream.empty();
                })
                .findFirst();
    }

    private static Optional<String> time(TableSnapshot table) {
        return table.columns().stream()
                .filter(column -> column.type().is(DataTypeFamily.TIMESTAMP)
                        || (column.type().is(DataTypeRoot.DATE)
                                && MOMENT.matcher(column.name()).matches()))
                .filter(column -> values(table, column, REFERRING_ROWS).stream().allMatch(Optional::isPresent))
                .map(Column::name)
                .findFirst();
    }

    /** Small integers match almost any key by chance, so an integer column counts as a link only if its name fits too. */
    private static Optional<GuessedLink> link(
            String from, Column column, List<Optional<String>> values, Map<String, Key> keys) {
        List<String> given = values.stream().flatMap(Optional::stream).toList();
        return keys.entrySet().stream()
                .flatMap(target -> {
                    Key key = target.getValue();
                    String stem = stem(column.name());
                    boolean isNamed = !stem.isEmpty()
                            && (stem.endsWith(stem(target.getKey()))
                                    || column.name()
                                            .equalsIgnoreCase(key.column().name())
                                    || (stem.equals("parent") && from.equals(target.getKey())));
                    double overlap = given.isEmpty()
                            ? 0
                            : (double) given.stream()
                                            .filter(key.values()::contains)
                                            .count()
                                    / given.size();
                    boolean fits = Types.isText(column.type())
                                    == Types.isText(key.column().type())
                            && (isNamed
                                    ? overlap >= 0.5 || !key.isWhole()
                                    : Types.isText(column.type()) && overlap >= 0.95);
                    return fits
                            ? Stream.of(new GuessedLink(from, column.name(), target.getKey(), overlap))
                            : Stream.empty();
                })
                .max(Comparator.comparingDouble(GuessedLink::overlap));
    }

    private static List<Optional<String>> values(TableSnapshot table, Column column, int rows) {
        List<Optional<String>> values = new ArrayList<>();
        InternalRow.FieldGetter getter = InternalRow.createFieldGetter(column.type(), 0);
        try (RowCursor cursor = table.scan(Scan.of(List.of(column.name())))) {
            while (values.size() < rows && cursor.next()) {
                values.add(
                        Optional.ofNullable(getter.getFieldOrNull(cursor.row())).flatMap(LinkGuesses::spelling));
            }
        }
        return values;
    }

    /** A float such as 3.0 is spelt as 3, so that it matches an integer key. NaN counts as null. */
    private static Optional<String> spelling(Object value) {
        if (!(value instanceof Double || value instanceof Float)) {
            return Optional.of(value.toString());
        }
        double real = ((Number) value).doubleValue();
        return Double.isNaN(real)
                ? Optional.empty()
                : Optional.of(real == Math.rint(real) ? Long.toString((long) real) : value.toString());
    }
}
