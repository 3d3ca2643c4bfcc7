package io.windrow.engine.version;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.Effort;
import io.windrow.engine.batch.KnownSchemas;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.PlannedRows;
import io.windrow.engine.batch.RowStream;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.kind.Capability;
import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.PinnedVersions;
import io.windrow.engine.kind.PointInTime;
import io.windrow.engine.kind.RowIndex;
import io.windrow.engine.kind.Rows;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.kind.Transformation;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.search.Searchable;
import io.windrow.engine.spec.SpecField;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongToIntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * An open version, of any kind. Each call first checks that the data it was pinned on is still there. A call that needs a
 * capability which the version lacks is refused with an error for the user.
 */
public final class Samples implements Searchable {
    private static final int TRANSFORMS_FORMAT = 1;

    private final Manifest manifest;
    private final SampleSet samples;
    private final List<TableSnapshot> tables;
    private final boolean hasCameras;
    private final KnownSchemas batchSchemas = new KnownSchemas();

    Samples(Manifest manifest, SampleSet samples, List<TableSnapshot> tables) {
        this.manifest = manifest;
        this.samples = samples;
        this.tables = tables;
        this.hasCameras =
                samples.fields().stream().anyMatch(field -> field.role().equals("camera"));
    }

    /** One row per index. A negative index counts from the end. */
    public BatchSource batch(long[] indices) {
        verify();
        long[] all = Arrays.stream(indices).map(this::absolute).toArray();
        Effort effort = new Effort();
        return BatchSource.of(
                all.length,
                effort,
                batchSchemas,
                BatchSource.of(all, some -> indexed(some, samples.read(some, effort)))::plan);
    }

    /** The samples' indices and keys alone. */
    public List<OutputColumn> keys(long[] indices) {
        verify();
        return indexed(indices, samples.keys(indices));
    }

    public BatchSource lookup(List<JsonNode> keys, @Nullable List<String> columns) {
        verify();
        return samples.lookup()
                .orElseThrow(() -> lacks(Capability.LOOKUP, "look rows up by key"))
                .find(keys, columns);
    }

    /** Each row that the samples are made of, once; by default with the keys and all columns. */
    @Override
    public BatchSource rows(@Nullable List<String> columns) {
        verify();
        return Rows.of(samples).read(columns);
    }

    @Override
    public RowIndex rowIndex() {
        verify();
        return samples.rowIndex().orElseThrow(() -> lacks(Capability.ROW_INDEX, "search or play its rows"));
    }

    /** Whether the samples offer one of the optional parts of {@link SampleSet}. */
    public boolean offers(Capability capability) {
        return Capability.offeredBy(samples).contains(capability);
    }

    public Optional<LongToIntFunction> lengths() {
        return samples.lengths();
    }

    /** All samples in order, without their index. Columns that are not wanted may be left out. */
    public RowStream inOrder(Set<String> wanted, ColumnCache cache, FrameReader frames) {
        return inOrder(wanted, cache, frames, 0);
    }

    /** The same from one sample on. */
    public RowStream inOrder(Set<String> wanted, ColumnCache cache, FrameReader frames, long start) {
        verify();
        BatchSource rest = BatchSource.of(
                samples.count() - start,
                (first, count) ->
                        samples
                                .read(LongStream.range(start + first, start + first + count)
                                        .toArray())
                                .stream()
                                .filter(column -> wanted.contains(column.name()))
                                .toList());
        return (start == 0 ? samples.scan() : Optional.<RowStream>empty())
                .orElseGet(() -> new PlannedRows(rest, cache, frames));
    }

    /** The same groups, each once and with the rows before its split's range. */
    public Samples withContext() {
        return new Samples(manifest, samples.withContext(), tables);
    }

    public PointInTime pointInTime() {
        verify();
        return samples.pointInTime()
                .orElseThrow(() -> lacks(Capability.POINT_IN_TIME, "answer for an entity at a time"));
    }

    /** The document from which a robot applies and undoes the version's transforms, with no server. */
    public JsonNode transforms() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("format", TRANSFORMS_FORMAT)
                .put("fingerprint", manifest.fingerprint())
                .setAll(transformation().document());
    }

    public boolean canTransform() {
        return samples.transformation().isPresent();
    }

    public Transformation transformation() {
        verify();
        return samples.transformation()
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.INVALID_REQUEST,
                        "This %s version cannot have transforms. Use a windows version, or a mixture of them."
                                .formatted(manifest.kind())));
    }

    /** Every sample in order, with all of its columns. */
    public BatchSource all() {
        verify();
        return BatchSource.of(
                samples.count(),
                (first, count) ->
                        samples.read(LongStream.range(first, first + count).toArray()));
    }

    public List<OutputField> fields() {
        return samples.fields();
    }

    /** It has no rows if the version has no groups. */
    public BatchSource groups() {
        verify();
        return Group.of(samples);
    }

    /** The {@code fps}, {@code robot_type} and {@code features} when it was pinned, or a missing node. */
    public JsonNode robot() {
        verify();
        return samples.robot().orElseGet(() -> tables.get(0).robot());
    }

    PinnedVersions.Pinned asPart(Set<Capability> capabilities) {
        return new PinnedVersions.Pinned(manifest.fingerprint(), capabilities, samples, tables);
    }

    private WindrowException lacks(Capability capability, String toDo) {
        List<String> parts = manifest.learnt().uses();
        return new WindrowException(
                ErrorCode.INVALID_REQUEST,
                "A %s version cannot %s. Use %s that lists '%s' among its capabilities."
                        .formatted(
                                manifest.kind(),
                                toDo,
                                parts == null ? "a version" : "one of its parts (%s)".formatted(Wording.names(parts)),
                                SpecField.spelling(capability)));
    }

    public boolean hasCameras() {
        return hasCameras;
    }

    private void verify() {
        tables.forEach(TableSnapshot::verify);
    }

    private static List<OutputColumn> indexed(long[] indices, List<OutputColumn> columns) {
        OutputColumn index =
                new OutputColumn.Computed(OutputField.SAMPLE_INDEX, DataTypes.BIGINT(), row -> indices[row]);
        return Stream.concat(Stream.of(index), columns.stream()).toList();
    }

    /** A negative index counts from the end. */
    public long absolute(long index) {
        long count = samples.count();
        if (index >= count || index < -count) {
            throw new WindrowException(
                    ErrorCode.NOT_FOUND,
                    count == 0
                            ? "There is no sample %d: the version has none. Widen its query or windows."
                                    .formatted(index)
                            : "There is no sample %d. Use an index from %d to %d.".formatted(index, -count, count - 1));
        }
        return index < 0 ? index + count : index;
    }

    Manifest manifest() {
        return manifest;
    }
}
