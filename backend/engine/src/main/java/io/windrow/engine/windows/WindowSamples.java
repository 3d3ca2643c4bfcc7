package io.windrow.engine.windows;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.kind.Lookup;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.RowIndex;
import io.windrow.engine.kind.Rows;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RobotFeatures;
import io.windrow.engine.value.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The samples of a {@code windows} version: each is rows at fixed offsets from an anchor, within its group. */
final class WindowSamples implements SampleSet {
    private final CheckedSpec spec;
    private final CuratedGroups index;
    private final Schedule schedule;
    private final List<Windowed> columns;
    private final Map<String, List<Integer>> masks;

    private final RowLookup lookup;
    private final VersionRows rows;
    private final Supplier<SampleSet> withContext;

    private record Windowed(ColumnRead read, List<Integer> offsets, String mask) {}

    /** @param reads each column's, with the frame size of a camera filled in */
    WindowSamples(
            CheckedSpec spec,
            CuratedGroups index,
            Schedule schedule,
            List<ColumnRead> reads,
            FrameReader frames,
            CacheFolder cache) {
        this.spec = spec;
        this.index = index;
        this.schedule = schedule;
        this.columns = IntStream.range(0, reads.size())
                .mapToObj(i -> new Windowed(
                        reads.get(i),
                        spec.columns().get(i).offsets(),
                        spec.maskOf(spec.columns().get(i))))
                .toList();
        this.masks = spec.masks();

        this.rows = new VersionRows(spec, index, schedule, reads, cache);
        this.lookup = new RowLookup(spec, index, reads, frames);
        this.withContext = () -> {
            CuratedGroups whole = index.withContext();
            return new WindowSamples(spec, whole, new Schedule(spec, whole, null), reads, frames, cache);
        };
    }

    @Override
    public long count() {
        return schedule.count();
    }

    @Override
    public List<OutputField> fields() {
        List<OutputField> fields = new ArrayList<>();
        for (Column key : spec.keys()) {
            fields.add(new OutputField(key.name(), "key", Types.describe(key.type()), List.of(), null, null));
        }
        for (Windowed each : columns) {
            Column column = each.read().column();
            String role = column.isCamera() ? "camera" : column.isTensor() ? "tensor" : "list";
            Depth depth = each.read().depth();
            String pixels = depth == null ? "UINT8" : depth.isFloat() ? "FLOAT" : "UINT16";
            String type =
                    column.isCamera() ? pixels : Types.describe(column.isTensor() ? column.leafType() : column.type());
            fields.add(new OutputField(
                    column.name(), role, type, each.read().shape(each.offsets().size()), each.offsets(), each.mask()));
        }
        masks.forEach((name, offsets) ->
                fields.add(new OutputField(name, "mask", "BOOLEAN", List.of(offsets.size()), offsets, null)));
        return fields;
    }

    @Override
    public List<OutputColumn> keys(long[] indices) {
        return keys(anchors(indices));
    }

    @Override
    public List<OutputColumn> read(long[] indices) {
        List<Schedule.Anchor> anchors = anchors(indices);
        List<OutputColumn> plan = new ArrayList<>(keys(anchors));
        for (Windowed column : columns) {
            long[] rowIds = rowIds(anchors, column.offsets(), column.read());
            plan.add(new OutputColumn.Stored(
                    column.read().column().name(),
                    column.read(),
                    column.offsets().size(),
                    rowIds));
        }
        masks.forEach(
                (name, offsets) -> plan.add(new OutputColumn.Mask(name, offsets.size(), outside(anchors, offsets))));
        return plan;
    }

    @Override
    public Optional<Lookup> lookup() {
        return Optional.of(lookup::find);
    }

    @Override
    public Optional<Rows> rows() {
        return Optional.of(rows::rows);
    }

    @Override
    public Optional<RowIndex> rowIndex() {
        return Optional.of(rows);
    }

    @Override
    public Optional<BatchSource> groups() {
        return Optional.of(rows.groups());
    }

    @Override
    public Optional<JsonNode> robot() {
        JsonNode robot = spec.query().table().robot().deepCopy();
        for (Windowed column : columns) {
            Depth depth = column.read().depth();
            if (depth != null
                    && robot.path("features").path(column.read().column().name()) instanceof ObjectNode feature) {
                RobotFeatures.declareDepth(feature, depth);
            }
        }
        return Optional.of(robot);
    }

    @Override
    public SampleSet withContext() {
        return withContext.get();
    }

    private List<Schedule.Anchor> anchors(long[] indices) {
        return Arrays.stream(indices).mapToObj(schedule::anchor).toList();
    }

    private List<OutputColumn> keys(List<Schedule.Anchor> anchors) {
        long[] rowIds = anchors.stream()
                .mapToLong(anchor -> index.rowId(anchor.group(), anchor.position()))
                .toArray();
        return spec.keys().stream()
                .map(key -> OutputColumn.plain(ColumnRead.plain(spec.query().table(), key), rowIds))
                .toList();
    }

    private long[] rowIds(List<Schedule.Anchor> anchors, List<Integer> offsets, ColumnRead read) {
        long[] rowIds = new long[anchors.size() * offsets.size()];
        int slot = 0;
        for (Schedule.Anchor anchor : anchors) {
            long last = index.length(anchor.group()) - 1;
            for (int offset : offsets) {
                long position = anchor.position() + offset;
                long nearest = Math.max(0, Math.min(last, position));
                rowIds[slot++] = read.padValue() != null && position != nearest
                        ? OutputColumn.Stored.PAD
                        : index.source(read, anchor.group(), nearest);
            }
        }
        return rowIds;
    }

    private BitSet outside(List<Schedule.Anchor> anchors, List<Integer> offsets) {
        BitSet outside = new BitSet();
        int slot = 0;
        for (Schedule.Anchor anchor : anchors) {
            long length = index.length(anchor.group());
            for (int offset : offsets) {
                long position = anchor.position() + offset;
                if (position < 0 || position >= length) {
                    outside.set(slot);
                }
                slot++;
            }
        }
        return outside;
    }
}
