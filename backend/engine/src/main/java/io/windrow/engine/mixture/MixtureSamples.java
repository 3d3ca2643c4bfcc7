package io.windrow.engine.mixture;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.Effort;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.kind.DimensionHistograms;
import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.Lookup;
import io.windrow.engine.kind.OrderColumns;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.Rows;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.kind.Transformation;
import io.windrow.engine.value.Searches;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.LongToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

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
        PartPlans plans = plans(indices, (part, own) -> part.read(own, effort));
        return Stream.concat(Stream.of(plans.partNames()), fields.stream().map(field -> plans.column(field.name())))
                .toList();
    }

    @Override
    public List<OutputColumn> keys(long[] indices) {
        return shared(plans(indices, SampleSet::keys), true);
    }

    private PartPlans plans(long[] indices, BiFunction<SampleSet, long[], List<OutputColumn>> planner) {
        int[] partOfRow =
                Arrays.stream(indices).mapToInt(index -> partOf(starts, index)).toArray();
        return new PartPlans(
                parts, partOfRow, part -> planner.apply(parts.get(part).samples(), own(indices, starts, part)), cache);
    }

    @Override
    public Optional<Lookup> lookup() {
        return parts.stream().allMatch(part -> part.version().samples().lookup().isPresent())
                ? Optional.of(new PartLookup(parts, names, cache))
                : Optional.empty();
    }

    @Override
    public Optional<Transformation> transformation() {
        List<Transformation> own = parts.stream()
                .flatMap(part -> part.version().samples().transformation().stream())
                .toList();
        return own.size() < parts.size()
                ? Optional.empty()
                : Optional.of(new Transformation() {
                    @Override
                    public ObjectNode document() {
                        ObjectNode document = JsonNodeFactory.instance.objectNode();
                        for (int i = 0; i < parts.size(); i++) {
                            Part part = parts.get(i);
                            ObjectNode entry = document.withObjectProperty("parts")
                                    .putObject(part.name())
                                    .put("fingerprint", part.version().fingerprint());
                            part.rename().forEach(entry.putObject("rename")::put);
                            entry.setAll(own.get(i).document());
                        }
                        return document;
                    }

                    /** Each part has its own. */
                    @Override
                    public Map<String, List<DimensionHistograms>> histograms() {
                        return Map.of();
                    }
                });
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
        if (columns != null) {
            List<String> shared = rowsOfParts(null).plan(0, 0).stream()
                    .map(OutputColumn::name)
                    .filter(names::contains)
                    .sorted()
                    .toList();
            columns.forEach(column -> SampleSet.requireColumn(column, shared));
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
            return shared(
                    new PartPlans(
                            parts,
                            Arrays.stream(rows)
                                    .mapToInt(row -> partOf(firstRows, row))
                                    .toArray(),
                            part -> {
                                long[] own = own(rows, firstRows, part);
                                return sources.get(part).plan(own.length == 0 ? 0 : own[0], own.length);
                            },
                            cache),
                    named);
        });
    }

    private @Nullable List<String> inner(int part, @Nullable List<String> columns) {
        return columns == null
                ? null
                : columns.stream().map(parts.get(part)::inner).toList();
    }

    /** The columns that the mixture keeps, after the part's name if that is asked for. */
    private List<OutputColumn> shared(PartPlans plans, boolean named) {
        return Stream.concat(
                        named ? Stream.of(plans.partNames()) : Stream.empty(),
                        plans.shared()
                                .filter(name -> names.contains(name) || GROUP_COLUMNS.contains(name))
                                .map(plans::column))
                .toList();
    }
}
