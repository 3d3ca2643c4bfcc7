package io.windrow.engine.windows;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.kind.DimensionHistograms;
import io.windrow.engine.kind.Lookup;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.RowIndex;
import io.windrow.engine.kind.Rows;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.kind.Transformation;
import io.windrow.engine.media.Depth;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RobotFeatures;
import io.windrow.engine.transform.Transformer;
import io.windrow.engine.value.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The samples of a {@code windows} version: each is rows at fixed offsets from an anchor, within its group. */
final class WindowSamples implements SampleSet {
    private final CheckedSpec spec;
    private final CuratedGroups index;
    private final Windows windows;
    private final Transformer transformer;
    private final Map<String, List<Integer>> masks;

    private final RowLookup lookup;
    private final VersionRows rows;
    private final Supplier<SampleSet> withContext;

    /** @param reads each column's, with the frame size of a camera filled in */
    WindowSamples(
            CheckedSpec spec,
            CuratedGroups index,
            Schedule schedule,
            List<ColumnRead> reads,
            Transformer transformer,
            Stages stages) {
        this.spec = spec;
        this.index = index;
        this.windows = new Windows(spec, index, schedule, reads);
        this.transformer = transformer;
        this.masks = spec.masks();

        this.rows = new VersionRows(spec, index, schedule, reads, stages);
        this.lookup = new RowLookup(spec, index, reads, stages.frames());
        this.withContext = () -> {
            CuratedGroups whole = index.withContext();
            return new WindowSamples(spec, whole, new Schedule(spec, whole, null), reads, transformer, stages);
        };
    }

    @Override
    public long count() {
        return windows.count();
    }

    @Override
    public List<OutputField> fields() {
        List<OutputField> fields = new ArrayList<>();
        for (Column key : spec.keys()) {
            fields.add(new OutputField(key.name(), "key", Types.describe(key.type()), List.of(), null, null));
        }
        for (CheckedSpec.WindowColumn each : windows.columns()) {
            Column column = each.read().column();
            String role = column.isCamera() ? "camera" : column.isTensor() ? "tensor" : "list";
            Depth depth = each.read().depth();
            String pixels = depth == null ? "UINT8" : depth.isFloat() ? "FLOAT" : "UINT16";
            String type =
                    column.isCamera() ? pixels : Types.describe(column.isTensor() ? column.leafType() : column.type());
            fields.add(new OutputField(
                    column.name(),
                    role,
                    type,
                    each.read().shape(each.offsets().size()),
                    each.offsets(),
                    spec.maskOf(each)));
        }
        masks.forEach((name, offsets) ->
                fields.add(new OutputField(name, "mask", "BOOLEAN", List.of(offsets.size()), offsets, null)));
        return transformer.fields(fields);
    }

    @Override
    public List<OutputColumn> keys(long[] indices) {
        return keys(windows.anchors(indices));
    }

    @Override
    public List<OutputColumn> read(long[] indices) {
        List<Schedule.Anchor> anchors = windows.anchors(indices);
        List<OutputColumn> plan = new ArrayList<>(keys(anchors));
        windows.columns().forEach(column -> plan.add(windows.windows(column, anchors)));
        masks.forEach((name, offsets) ->
                plan.add(new OutputColumn.Mask(name, offsets.size(), windows.padding(offsets, anchors))));
        return transformer.plan(plan, windows, indices);
    }

    @Override
    public Optional<Transformation> transformation() {
        return Optional.of(new Transformation() {
            @Override
            public ObjectNode document() {
                ObjectNode document = transformer.document();
                document.set("fps", spec.query().table().robot().get("fps"));
                ObjectNode images = document.putObject("images");
                windows.columns().stream()
                        .map(CheckedSpec.WindowColumn::read)
                        .filter(read -> read.column().isCamera())
                        .forEach(read -> images.set(read.column().name(), pictureSettings(read)));
                return document;
            }

            @Override
            public Map<String, List<DimensionHistograms>> histograms() {
                return transformer.histograms(windows);
            }
        });
    }

    private ObjectNode pictureSettings(ColumnRead camera) {
        ObjectNode settings =
                SpecRecords.write(Objects.requireNonNullElse(spec.pixels(camera), WindowsSpec.ImageSettings.NONE));
        camera.shape(OutputColumn.Stored.NO_AXIS).forEach(settings.putArray("shape")::add);
        return camera.depth() == null
                ? settings
                : settings.put("unit", camera.depth().unit());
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
        for (CheckedSpec.WindowColumn column : windows.columns()) {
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

    private List<OutputColumn> keys(List<Schedule.Anchor> anchors) {
        long[] rowIds = anchors.stream()
                .mapToLong(anchor -> index.rowId(anchor.group(), anchor.position()))
                .toArray();
        return spec.keys().stream()
                .map(key -> OutputColumn.plain(ColumnRead.plain(spec.query().table(), key), rowIds))
                .toList();
    }
}
