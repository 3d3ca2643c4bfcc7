package io.windrow.engine.mixture;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.Effort;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.OrderColumns;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.Rows;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.value.Searches;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.LongToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A mixture's samples. Each plan is its parts' plans, interleaved. */
final class MixtureSamples implements SampleSet {
    private static final Set<String> GROUP_COLUMNS =
            Set.of(Group.FIRST, Group.ROWS, Group.FIRST_SAMPLE, Group.SAMPLES, Group.GAPS);

    private final List<Part> parts;
    private final List<OutputField> fields;
    private final Set<String> names;
    private final long[] starts;

    private final ColumnCache cache;

    MixtureSamples(List<Part> parts, List<OutputField> fields, ColumnCache cache) {
        this.cache = cache;
        this.parts = parts;
        this.fields = fields;
        this.names = fields.stream().map(OutputField::name).collect(Collectors.toSet());
        this.starts =
                starts(parts.stream().mapToLong(part -> part.version().samples().count()));
    }

    private static long[] starts(LongStream sizes) {
        long[] starts = LongStream.concat(LongStream.of(0), sizes).toArray();
        Arrays.parallelPrefix(starts, Long::sum);
        return starts;
    }

    private static int partOf(long[] starts, long row) {
        return Searches.lastAtMost(starts.length, part -> starts[part], row);
    }

    @Override
    public long count() {
        return starts[parts.size()];
    }

    @Override
    public List<OutputField> fields() {
        return Stream.concat(
                        Stream.of(new OutputField(Group.PART, "key", "STRING", List.of(), null, null)), fields.stream())
                .toList();
    }

    @Override
    public Optional<JsonNode> robot() {
        return Optional.of(CommonRobot.of(parts));
    }

    @Override
    public Optional<LongToIntFunction> lengths() {
        List<LongToIntFunction> lengths = parts.stream()
                .flatMap(part -> part.version().samples().lengths().stream())
                .toList();
        return lengths.size() < parts.size()
                ? Optional.empty()
                : Optional.of(sample -> {
                    int part = partOf(starts, sample);
                    return lengths.get(part).applyAsInt(sample - starts[part]);
                });
    }

    @Override
    public List<OutputColumn> read(long[] indices) {
        return read(indices, Effort.IGNORED);
    }

    @Override
    public List<OutputColumn> read(long[] indices, Effort effort) {
        return plan(indices, (part, own) -> part.read(own, effort));
    }

    @Override
    public List<OutputColumn> keys(long[] indices) {
        return plan(indices, SampleSet::keys);
    }

    private List<OutputColumn> plan(long[] indices, BiFunction<SampleSet, long[], List<OutputColumn>> planner) {
        int[] partOfRow =
                Arrays.stream(indices).mapToInt(index -> partOf(starts, index)).toArray();
        return interleave(
                partOfRow, true, part -> planner.apply(parts.get(part).samples(), own(indices, starts, part)));
    }

    private static long[] own(long[] rows, long[] starts, int part) {
        return Arrays.stream(rows)
                .filter(row -> row >= starts[part] && row < starts[part + 1])
                .map(row -> row - starts[part])
                .toArray();
    }

    @Override
    public Optional<Rows> rows() {
        return Optional.of(this::rowsOfParts);
    }

    private BatchSource rowsOfParts(@Nullable List<String> columns) {
        for (String column : columns == null ? List.<String>of() : columns) {
            SampleSet.requireColumn(column, new TreeSet<>(names));
        }
        return endToEnd(
                columns == null, part -> Rows.of(parts.get(part).samples()).read(inner(part, columns)));
    }

    @Override
    public Optional<BatchSource> groups() {
        return Optional.of(groupsOfParts());
    }

    private BatchSource groupsOfParts() {
        List<OutputColumn> ofAll = parts.stream()
                .flatMap(part -> Group.of(part.version().samples()).plan(0, 0).stream())
                .toList();
        return endToEnd(true, part -> {
            BatchSource groups = Group.of(parts.get(part).samples());
            return BatchSource.of(
                    groups.rows(),
                    (first, count) -> OrderColumns.alike(groups.plan(first, count), ofAll).stream()
                            .map(column -> column instanceof OutputColumn.Computed own
                                            && own.name().equals(Group.FIRST_SAMPLE)
                                    ? new OutputColumn.Computed(
                                            own.name(),
                                            own.type(),
                                            row -> starts[part]
                                                    + (Long) own.values().apply(row))
                                    : column)
                            .toList());
        });
    }

    private BatchSource endToEnd(boolean named, IntFunction<BatchSource> sourceOfPart) {
        List<BatchSource> sources =
                IntStream.range(0, parts.size()).mapToObj(sourceOfPart).toList();
        long[] firstRows = starts(sources.stream().mapToLong(BatchSource::rows));
        return BatchSource.of(firstRows[parts.size()], (first, count) -> {
            long[] rows = LongStream.range(first, first + count).toArray();
            return interleave(
                    Arrays.stream(rows).mapToInt(row -> partOf(firstRows, row)).toArray(), named, part -> {
                        long[] own = own(rows, firstRows, part);
                        return sources.get(part).plan(own.length == 0 ? 0 : own[0], own.length);
                    });
        });
    }

    private @Nullable List<String> inner(int part, @Nullable List<String> columns) {
        return columns == null
                ? null
                : columns.stream().map(parts.get(part)::inner).toList();
    }

    /** The columns that the mixture keeps, after the part's name if that is asked for. */
    private List<OutputColumn> interleave(int[] partOfRow, boolean named, IntFunction<List<OutputColumn>> planOfPart) {
        Map<String, List<OutputColumn>> byName = new LinkedHashMap<>();
        for (int part = 0; part < parts.size(); part++) {
            for (OutputColumn column : planOfPart.apply(part)) {
                byName.computeIfAbsent(parts.get(part).outer(column.name()), name -> new ArrayList<>())
                        .add(column);
            }
        }
        List<OutputColumn> plan = new ArrayList<>();
        if (named) {
            plan.add(new OutputColumn.Computed(
                    Group.PART,
                    DataTypes.STRING(),
                    row -> BinaryString.fromString(parts.get(partOfRow[row]).name())));
        }
        byName.forEach((name, columns) -> {
            if (columns.size() == parts.size() && (names.contains(name) || GROUP_COLUMNS.contains(name))) {
                boolean isAlike =
                        columns.stream().map(Object::getClass).distinct().count() == 1;
                plan.add(OutputColumn.interleave(
                        name,
                        isAlike
                                ? columns
                                : columns.stream()
                                        .map(column -> column.computed(cache))
                                        .toList(),
                        partOfRow));
            }
        });
        return plan;
    }
}
