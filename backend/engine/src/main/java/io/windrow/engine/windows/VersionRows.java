package io.windrow.engine.windows;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.OrderColumns;
import io.windrow.engine.kind.RowIndex;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.spec.Splits;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Searches;
import io.windrow.engine.value.Types;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A version's rows and groups without windows: each row once, with the edits applied. */
final class VersionRows implements RowIndex {
    private final CheckedSpec spec;
    private final CuratedGroups index;
    private final Schedule schedule;
    private final Stages stages;
    private final Map<String, ColumnRead> served = new LinkedHashMap<>();
    /** For each group, the number of its first row. One more entry at the end holds the number of rows. */
    private final long[] starts;

    /** Whether a group starts at a uint64 that is too large for a {@code long}. */
    private final boolean hasWideOrders;

    VersionRows(CheckedSpec spec, CuratedGroups index, Schedule schedule, List<ColumnRead> reads, Stages stages) {
        this.stages = stages;
        this.spec = spec;
        this.index = index;
        this.schedule = schedule;
        spec.keys()
                .forEach(key ->
                        served.put(key.name(), ColumnRead.plain(spec.query().table(), key)));
        reads.forEach(read -> served.put(read.column().name(), read.withoutFills()));
        this.starts = new long[index.groups() + 1];
        for (int group = 0; group < index.groups(); group++) {
            starts[group + 1] = starts[group] + index.length(group) - index.context(group);
        }
        this.hasWideOrders = Types.isUint64(spec.orderKey().column().type())
                && IntStream.range(0, index.groups())
                        .anyMatch(group -> firstOrder(group).bitLength() >= Long.SIZE);
    }

    BatchSource rows(@Nullable List<String> columns) {
        List<ColumnRead> reads = (columns == null ? served.keySet() : columns)
                .stream().distinct().map(this::read).toList();
        return BatchSource.of(starts[index.groups()], (first, count) -> {
            return reads.stream()
                    .map(read -> OutputColumn.plain(read, sources(read, first, count)))
                    .toList();
        });
    }

    private long[] sources(ColumnRead read, long first, int count) {
        long[] sources = new long[count];
        int group = groupOf(first);
        for (int row = 0; row < count; row++) {
            group += first + row == starts[group + 1] ? 1 : 0;
            sources[row] = index.source(read, group, position(group, first + row));
        }
        return sources;
    }

    BatchSource groups() {
        return BatchSource.of(index.groups(), (first, count) -> {
            int base = (int) first;
            long[] rowIds = IntStream.range(base, base + count)
                    .mapToLong(group -> index.rowId(group, 0))
                    .toArray();
            List<OutputColumn> plan = new ArrayList<>();
            spec.groupKey().forEach(key -> plan.add(OutputColumn.plain(read(key.name()), rowIds)));
            plan.add(OrderColumns.first(i -> firstOrder(base + i), hasWideOrders));
            plan.add(new OutputColumn.Computed(
                    Group.ROWS, DataTypes.BIGINT(), i -> starts[base + i + 1] - starts[base + i]));
            plan.add(new OutputColumn.Computed(
                    Group.FIRST_SAMPLE, DataTypes.BIGINT(), i -> schedule.samplesBefore(base + i)));
            plan.add(new OutputColumn.Computed(Group.SAMPLES, DataTypes.BIGINT(), i -> schedule.samplesIn(base + i)));
            Splits splits = spec.splits();
            if (splits != null || spec.timeSplits() != null) {
                plan.add(new OutputColumn.Computed(
                        Group.SPLIT,
                        DataTypes.STRING(),
                        i -> BinaryString.fromString(
                                splits != null ? splits.of(index.key(base + i)) : index.split(base + i))));
            }
            if (spec.gaps() == Gaps.IGNORE) {
                plan.add(OrderColumns.gaps(i -> gaps(base + i)));
            }
            return plan;
        });
    }

    private BigInteger firstOrder(int group) {
        return spec.orderKey().number(index.order(group, index.context(group)));
    }

    private Stream<Group.Gap> gaps(int group) {
        return index.afterGaps(group)
                .mapToObj(position -> new Group.Gap(
                        position - index.context(group), spec.orderKey().number(index.order(group, position))));
    }

    private int groupOf(long row) {
        return Searches.lastAtMost(starts.length, group -> starts[group], row);
    }

    private long position(int group, long row) {
        return row - starts[group] + index.context(group);
    }

    @Override
    public String identity(String column) {
        JsonNode json = SpecRecords.write(spec.normalForm());
        return Digest.of(
                spec.query().identity(),
                keys(),
                json.path("curation"),
                Stream.of("freq", "timezone", "time_unit", "gaps")
                        .map(field -> json.path(field).toString())
                        .collect(Collectors.joining()),
                json.path("splits"),
                json.path("split"),
                column,
                read(column).pixels()
                        + read(column).labels().stream()
                                .map(label -> label.json().toString())
                                .collect(Collectors.joining()));
    }

    @Override
    public long anchorOf(long sample) {
        Schedule.Anchor anchor = schedule.anchor(sample);
        return starts[anchor.group()] + anchor.position() - index.context(anchor.group());
    }

    @Override
    public int groupOfSample(long sample) {
        return schedule.anchor(sample).group();
    }

    @Override
    public long firstRow(int group) {
        return starts[group];
    }

    @Override
    public long rowId(long row) {
        int group = groupOf(row);
        return index.rowId(group, position(group, row));
    }

    @Override
    public BitSet matching(String where) {
        LongPredicate matches = AnchorSelection.matching(
                spec,
                Filter.parse(where, spec.known().filterable()),
                index,
                stages.cache(),
                stages.columns(),
                Progress.NONE);
        BitSet rows = new BitSet();
        for (int group = 0; group < index.groups(); group++) {
            for (long row = starts[group]; row < starts[group + 1]; row++) {
                rows.set((int) row, matches.test(index.rowId(group, position(group, row))));
            }
        }
        return rows;
    }

    @Override
    public List<String> keys() {
        return spec.keys().stream().map(Column::name).toList();
    }

    /** A search can find any row, so the changes remove every other limit on anchors, and pad the windows. */
    @Override
    public ObjectNode around(List<Long> rowIds) {
        ObjectNode changes = JsonNodeFactory.instance
                .objectNode()
                .putNull("stride")
                .putNull("skip_anchors")
                .putNull("anchor_where")
                .put("boundary", "pad");
        rowIds.forEach(changes.putArray("anchor_row_ids")::add);
        return changes;
    }

    @Override
    public long contextRows(int group) {
        return index.context(group);
    }

    @Override
    public List<Column> tableColumns() {
        return spec.known().all();
    }

    @Override
    public BatchSource anyColumn(String name) {
        TableSnapshot table = spec.query().table();
        ColumnRead read = index.relabelled(ColumnRead.plain(table, spec.known().require(name, "/columns")));
        return BatchSource.of(
                starts[index.groups()],
                (first, count) -> List.of(OutputColumn.plain(read, sources(read, first, count))));
    }

    private ColumnRead read(String name) {
        return Objects.requireNonNull(served.get(SampleSet.requireColumn(name, served.keySet())));
    }
}
