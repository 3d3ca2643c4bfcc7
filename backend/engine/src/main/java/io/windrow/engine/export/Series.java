package io.windrow.engine.export;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.JsonRows;
import io.windrow.engine.batch.RowStream;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.RowIndex;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Period;
import io.windrow.engine.value.Texts;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.Samples;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A windows version's groups as GluonTS series, from their start to their split's end. */
final class Series implements RowStream {
    private static final String FREQ = "freq";
    private static final String CATEGORIES = "windrow.categories";
    private static final int ROWS_AT_ONCE = 1 << 14;
    private static final int MOST_VALUES = 1 << 24;

    private final ExportRequest.SeriesColumns chosen;
    private final Period period;
    private final RowIndex index;
    private final List<Group> groups;
    private final ColumnCache cache;
    private final Progress progress;
    private final Map<String, List<String>> categories = new LinkedHashMap<>();
    private final List<long[]> codes = new ArrayList<>();
    private final Set<String> withGaps = new HashSet<>();
    private int next;

    Series(ExportRequest request, Manifest version, Samples samples, ColumnCache cache, Progress progress) {
        Samples whole = samples.withContext();
        this.chosen = Objects.requireNonNull(request.series());
        this.period = period(request, version);
        this.index = whole.rowIndex();
        this.groups = Group.list(whole.groups(), cache);
        this.cache = cache;
        this.progress = progress;
        listed(chosen.constant()).forEach(this::code);
        if (!version.spec().has(FREQ)) {
            progress.warn(
                    "NO_START_TIMES",
                    "The version has no freq, so each series starts as many periods after 1970 as its first order value.");
        }
        if (groups.stream().anyMatch(group -> !group.gaps().isEmpty())) {
            progress.warn(
                    "GAPS_IGNORED",
                    "Some series have gaps. Their values are written one after another, so GluonTS dates those after a gap too early. Set gaps to split for a series per stretch.");
        }
    }

    static void check(ExportRequest request, Manifest version, RowIndex index) {
        ExportRequest.SeriesColumns chosen = Objects.requireNonNull(request.series());
        var unused = period(request, version);
        Predicate<Column> hasSteps = column -> column.isNumeric()
                && (column.dimensions().isEmpty()
                        || (column.dimensions().size() == 1
                                && column.dimensions().get(0) > 0));
        require("target", chosen.target(), index, hasSteps, "numbers, or lists of a fixed length");
        listed(chosen.dynamic())
                .forEach(name -> require("dynamic", name, index, hasSteps, "numbers, or lists of a fixed length"));
        listed(chosen.constant())
                .forEach(name -> require(
                        "static",
                        name,
                        index,
                        column -> Types.isText(column.type())
                                || Types.isInteger(column.type())
                                || column.type().is(DataTypeRoot.BOOLEAN),
                        "text, integers or booleans"));
    }

    private static void require(String field, String name, RowIndex index, Predicate<Column> fits, String expected) {
        List<String> fitting =
                index.tableColumns().stream().filter(fits).map(Column::name).toList();
        if (!fitting.contains(name)) {
            throw ExportRequest.invalid(
                    "series." + field,
                    "names '%s'. Give a column of %s: %s."
                            .formatted(Wording.brief(name), expected, Wording.names(fitting)));
        }
    }

    private static Period period(ExportRequest request, Manifest version) {
        String given = request.givenMetadata().get(FREQ);
        String own = version.spec().path(FREQ).stringValueOpt().orElse(null);
        Period period = Period.parse(given != null ? given : Objects.requireNonNullElse(own, ""));
        if (period == null || (own != null && !period.equals(Period.parse(own)))) {
            throw ExportRequest.invalid(
                    "metadata.freq",
                    own != null
                            ? "is '%s', and the version's freq is %s. Leave it out."
                                    .formatted(Wording.brief(given), own)
                            : "is %s, and the version has no freq. Give %s."
                                    .formatted(
                                            given == null ? "missing" : "'" + Wording.brief(given) + "'",
                                            Period.EXPECTED));
        }
        return period;
    }

    private static List<String> listed(@Nullable List<String> names) {
        return names == null ? List.of() : names;
    }

    /**
     * Numbers a static column, using each series' first row. Integers from 0 up stay as they are, and other values are
     * numbered in sorted order.
     */
    private void code(String name) {
        BatchSource column = index.anyColumn(name);
        List<JsonNode> values = IntStream.range(0, groups.size())
                .mapToObj(group -> JsonRows.of(
                                BatchSource.of(1, (first, count) -> column.plan(index.firstRow(group), count)), cache)
                        .get(0)
                        .path(name))
                .toList();
        if (values.stream().allMatch(value -> value.isIntegralNumber() && value.asLong() >= 0)) {
            codes.add(values.stream().mapToLong(JsonNode::asLong).toArray());
            return;
        }
        List<String> sorted = values.stream()
                .map(value -> value.asString(""))
                .distinct()
                .sorted()
                .toList();
        categories.put(name, sorted);
        codes.add(values.stream()
                .mapToLong(value -> Collections.binarySearch(sorted, value.asString("")))
                .toArray());
    }

    long count() {
        return groups.size();
    }

    Map<String, String> metadata() {
        return categories.isEmpty()
                ? Map.of(FREQ, period.toString())
                : Map.of(
                        FREQ, period.toString(), CATEGORIES, JsonMapper.shared().writeValueAsString(categories));
    }

    private boolean isMultivariate() {
        return !column(chosen.target()).dimensions().isEmpty();
    }

    private Column column(String name) {
        return index.tableColumns().stream()
                .filter(column -> column.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    @Override
    public List<Column> columns() {
        List<Column> columns = new ArrayList<>(List.of(
                Column.of("item_id", DataTypes.STRING()),
                Column.of("start", DataTypes.TIMESTAMP(6)),
                Column.of("target", Types.nested(DataTypes.DOUBLE(), isMultivariate() ? 2 : 1))));
        if (!listed(chosen.dynamic()).isEmpty()) {
            columns.add(Column.of("feat_dynamic_real", Types.nested(DataTypes.DOUBLE(), 2)));
        }
        if (!codes.isEmpty()) {
            columns.add(Column.of("feat_static_cat", DataTypes.ARRAY(DataTypes.BIGINT())));
        }
        return columns;
    }

    @Override
    public @Nullable GenericRow next() {
        if (next == groups.size()) {
            return null;
        }
        int number = next++;
        Group group = groups.get(number);
        Object[] target = channels(chosen.target(), number).toArray();
        List<Object> values = new ArrayList<>(List.of(
                Texts.stored(itemId(group.key())),
                start(group),
                isMultivariate() ? new GenericArray(target) : target[0]));
        if (!listed(chosen.dynamic()).isEmpty()) {
            values.add(new GenericArray(listed(chosen.dynamic()).stream()
                    .flatMap(name -> channels(name, number))
                    .toArray()));
        }
        if (!codes.isEmpty()) {
            values.add(new GenericArray(
                    codes.stream().mapToLong(column -> column[number]).toArray()));
        }
        return GenericRow.of(values.toArray());
    }

    private Timestamp start(Group group) {
        try {
            return Timestamp.fromLocalDateTime(
                    period.startOf(new BigInteger(group.firstOrder().toString()).longValueExact()));
        } catch (ArithmeticException | DateTimeException e) {
            throw new WindrowException(
                    ErrorCode.INVALID_DATA,
                    "Series %s would start %s periods of %s after 1970, which is no date. Give the version a freq and a time_unit."
                            .formatted(group.key(), group.firstOrder(), period),
                    e);
        }
    }

    /** The only series of a version without a group key is named after its target. */
    private String itemId(JsonNode key) {
        if (!key.isArray()) {
            return key.asString();
        }
        return key.isEmpty()
                ? chosen.target()
                : key.valueStream().map(JsonNode::asString).collect(Collectors.joining("/"));
    }

    /** A list along time for each of a column's dimensions, with NaN for null. */
    private Stream<GenericArray> channels(String name, int group) {
        int width = column(name).dimensions().stream().findFirst().orElse(1);
        long length = groups.get(group).rows();
        if (length * width > MOST_VALUES) {
            throw new WindrowException(
                    ErrorCode.TOO_LARGE,
                    "Series %s has %d values of '%s', and one can have %d. Trim it, or export samples."
                            .formatted(groups.get(group).key(), length * width, name, MOST_VALUES));
        }
        double[][] channels = new double[width][(int) length];
        DoubleArrayList numbers = new DoubleArrayList();
        BatchSource rows = index.anyColumn(name);
        for (int first = 0; first < length; first += ROWS_AT_ONCE) {
            Slots slots =
                    Slots.of(rows, index.firstRow(group) + first, (int) Math.min(ROWS_AT_ONCE, length - first), cache);
            for (int slot = 0; slot < slots.count(); slot++) {
                slots.numbers(slot, numbers);
                for (int i = 0; i < width; i++) {
                    channels[i][first + slot] = i < numbers.size() ? numbers.getDouble(i) : Double.NaN;
                }
            }
        }
        if (!name.equals(chosen.target())
                && Arrays.stream(channels).flatMapToDouble(Arrays::stream).anyMatch(Double::isNaN)
                && withGaps.add(name)) {
            progress.warn(
                    "MISSING_VALUES",
                    "Column '%s' has missing values, written as NaN. GluonTS fills those of the target only; fill them before training."
                            .formatted(name));
        }
        return Arrays.stream(channels).map(GenericArray::new);
    }
}
