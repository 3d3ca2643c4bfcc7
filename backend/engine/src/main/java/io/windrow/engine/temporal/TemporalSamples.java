package io.windrow.engine.temporal;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.Effort;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.CellCodec;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.Lengths;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.PointInTime;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import io.windrow.engine.temporal.arrays.Scratch;
import io.windrow.engine.temporal.values.Timeline;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Types;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.LongToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The samples of a {@code temporal} version. */
final class TemporalSamples implements SampleSet, PointInTime {

    private final TemporalSpec spec;
    private final Anchors anchors;
    private final SampleLayout layout;

    private final @Nullable IntBuffer lengths;
    private final boolean isMaterialized;
    private final IndexFiles files;
    private final String identity;

    /** Whether the pin stored features and labels, which the normal form does not say. It is true or null. */
    record OwnFacts(@Nullable Boolean materialized) {}

    /** @param earlier the facts of the pin when a version is opened again, and null during the pin */
    TemporalSamples(
            TemporalSpec spec, @Nullable Facts earlier, CacheFolder folder, ColumnCache cache, Progress progress) {
        this.spec = spec;
        this.identity = spec.identity();
        this.files =
                new IndexFiles(folder, spec.tuning().mayBuild(), spec.tuning().shards(), progress);
        Database data = new Database(spec.schema(), files, spec.tuning().threads(), cache);
        if (earlier == null) {
            new IntegerTimes(data, files).check(spec);
        }
        this.anchors = new Anchors(spec, data, files, cache);
        this.layout = SampleLayout.of(spec, data, new Fit(spec, data, anchors, files));
        this.isMaterialized = earlier == null
                ? spec.tuning().materializes()
                : earlier.own(OwnFacts.class).materialized() != null;
        this.lengths = spec.timeline() == null ? null : measure(spec.timeline(), layout, anchors, files);

        if (isMaterialized) {

            materialized(layout).values().forEach(column -> column.store(progress));
        }
    }

    private static IntBuffer measure(Timeline timeline, SampleLayout layout, Anchors anchors, IndexFiles files) {
        return files.building()
                .open("the samples' lengths", "lengths " + layout.spec().identity(), 1, (scratch, sort) -> {
                    Scratch.Tape lengths = scratch.tape();
                    SampleLayout.Asked all = asked(anchors, IntUnaryOperator.identity());
                    for (int sample = 0; sample < anchors.count(); sample++) {
                        files.progress().checkCancelled();
                        lengths.putInt(timeline.length(layout.scope(all, sample)));
                    }
                    return List.of(lengths.finish());
                })
                .get(0)
                .asIntBuffer();
    }

    private static SampleLayout.Asked asked(Anchors anchors, IntUnaryOperator sampleOfRow) {
        return new SampleLayout.Asked() {
            @Override
            public int entity(int row) {
                return anchors.entity(sampleOfRow.applyAsInt(row));
            }

            @Override
            public long time(int row) {
                return anchors.time(sampleOfRow.applyAsInt(row));
            }

            @Override
            public @Nullable Object supplied(Column column, int row) {
                return anchors.value(column, sampleOfRow.applyAsInt(row));
            }
        };
    }

    private SampleLayout.Asked asked(long[] indices) {
        return asked(anchors, row -> (int) indices[row]);
    }

    /** Made for each read, since a codec is for one thread. */
    private Map<String, Materialized> materialized(SampleLayout layout) {
        return layout.parts(asked(anchors, IntUnaryOperator.identity()), true).stream()
                .filter(part ->
                        part.name().equals(SampleLayout.FEATURES) || part.name().equals(SampleLayout.LABEL))
                .collect(Collectors.toMap(
                        OutputColumn::name,
                        part -> new Materialized(
                                files.cache(),
                                "temporal-%s-%s-".formatted(identity, part.name()),
                                part,
                                anchors.count(),
                                CellCodec.of(
                                        part.column(), spec.entity().snapshot().blobs()))));
    }

    @Override
    public long count() {
        return anchors.count();
    }

    String digest() {
        Digest digest = new Digest().add(layout.fit().sha256());
        anchors.addTo(digest);
        return digest.hex();
    }

    Facts facts() {
        return Facts.NONE
                .withReport(layout.data().report())
                .withSplits(SpecRecords.unlessEmpty(anchors.splits()))
                .withOwn(new OwnFacts(isMaterialized ? true : null))
                .withLengths(
                        lengths().map(each -> Lengths.of(anchors.count(), each)).orElse(null));
    }

    @Override
    public Optional<PointInTime> pointInTime() {
        return Optional.of(this);
    }

    @Override
    public List<OutputField> fields() {
        List<String> keys = keys(new long[0]).stream().map(OutputColumn::name).toList();
        return read(new long[0]).stream()
                .map(OutputColumn.Computed.class::cast)
                .map(column -> new OutputField(
                        column.name(),
                        keys.contains(column.name()) ? "key" : "value",
                        Types.describe(column.type()),
                        List.of(),
                        null,
                        null))
                .toList();
    }

    @Override
    public List<OutputColumn> keys(long[] indices) {
        return List.copyOf(layout.keys(asked(indices)));
    }

    @Override
    public List<OutputColumn> read(long[] indices) {
        return read(indices, Effort.IGNORED);
    }

    @Override
    public List<OutputColumn> read(long[] indices, Effort effort) {
        List<OutputColumn> plan = new ArrayList<>(keys(indices));
        if (spec.selection().hasSplits()) {
            plan.add(new OutputColumn.Computed("split", DataTypes.STRING(), row -> anchors.split((int) indices[row])));
        }
        if (!spec.carry().isEmpty()) {
            RowType.Builder carry = RowType.builder();
            spec.carry()
                    .forEach(column -> carry.field(column.name(), column.type().nullable()));
            plan.add(new OutputColumn.Computed(
                    "carry",
                    carry.build(),
                    row -> GenericRow.of(spec.carry().stream()
                            .map(column -> anchors.value(column, (int) indices[row]))
                            .toArray())));
        }
        Map<String, Materialized> stored = isMaterialized ? materialized(layout.counting(effort)) : Map.of();
        for (OutputColumn.Computed part : layout.counting(effort).parts(asked(indices), true)) {
            Materialized known = stored.get(part.name());
            plan.add(
                    known == null
                            ? part
                            : new OutputColumn.Computed(part.column(), row -> known.of((int) indices[row])));
        }
        return plan;
    }

    @Override
    public Optional<LongToIntFunction> lengths() {
        return Optional.ofNullable(lengths).map(each -> sample -> each.get((int) sample));
    }

    @Override
    public List<JsonNode> sizes(long[] indices, Effort effort) {
        SampleLayout counting = layout.counting(effort);
        return IntStream.range(0, indices.length)
                .mapToObj(row -> counting.sizes(counting.scope(asked(indices), row)))
                .toList();
    }

    @Override
    public BatchSource query(List<JsonNode> named, boolean withLabels) {
        return new AnchorQuery(layout.counting(new Effort()), named, withLabels);
    }

    @Override
    public JsonNode fit() {
        return layout.fit().describe(spec.fit());
    }
}
