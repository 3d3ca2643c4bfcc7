package io.windrow.engine.batch;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.table.Column;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of a {@link BatchSource} as Paimon rows, loading a range of rows at a time. A time axis becomes a
 * list.
 */
public final class PlannedRows implements RowStream {
    private static final int MOST_SLOTS = 1 << 16;
    private static final long MOST_PIXEL_BYTES = 32 << 20;

    private final BatchSource source;
    private final ColumnCache cache;
    private final FrameReader frames;
    private final List<Column> columns;
    private final int rowsAtOnce;
    private List<IntFunction<@Nullable Object>> values = List.of();
    private long position;

    public PlannedRows(BatchSource source, ColumnCache cache, FrameReader frames) {
        this.source = source;
        this.cache = cache;
        this.frames = frames;
        List<OutputColumn> plan = source.plan(0, 0);
        this.columns = plan.stream().map(PlannedRows::columnOf).toList();
        long pixels = columns.stream()
                .filter(Column::isCamera)
                .mapToLong(camera -> (long) camera.shape().stream().reduce(1, Math::multiplyExact)
                        * camera.leafType().defaultSize())
                .sum();
        this.rowsAtOnce = (int) Math.max(
                1,
                Math.min(
                        MOST_SLOTS / Math.max(1, BatchWriter.slotsPerRow(plan)),
                        MOST_PIXEL_BYTES / Math.max(1, pixels)));
    }

    private static Column columnOf(OutputColumn output) {
        if (output instanceof OutputColumn.Computed computed) {
            return computed.column();
        }
        if (output instanceof OutputColumn.Floats floats) {
            return Column.of(floats.name(), DataTypes.FLOAT()).inArrays(floats.shape());
        }
        if (output instanceof OutputColumn.Mask mask) {
            return Column.of(mask.name(), DataTypes.BOOLEAN()).inArrays(List.of(mask.steps()));
        }
        OutputColumn.Stored stored = (OutputColumn.Stored) output;
        Depth depth = stored.read().depth();
        return stored.column().isCamera()
                ? Column.of(
                                stored.name(),
                                depth == null
                                        ? DataTypes.TINYINT()
                                        : depth.isFloat() ? DataTypes.FLOAT() : DataTypes.INT())
                        .withContent(Column.Content.IMAGE)
                        .inArrays(stored.read().shape(stored.steps()))
                : stored.column()
                        .inArrays(stored.steps() == OutputColumn.Stored.NO_AXIS ? List.of() : List.of(stored.steps()));
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public @Nullable GenericRow next() {
        if (position == source.rows()) {
            return null;
        }
        int row = (int) (position % rowsAtOnce);
        if (row == 0) {
            List<OutputColumn> plan = source.plan(position, (int) Math.min(rowsAtOnce, source.rows() - position));
            WidePlans.load(plan, cache);
            values = plan.stream().map(this::values).toList();
        }
        position++;
        return GenericRow.of(values.stream().map(column -> column.apply(row)).toArray());
    }

    private IntFunction<@Nullable Object> values(OutputColumn output) {
        if (output instanceof OutputColumn.Computed computed) {
            return computed.values();
        }
        if (output instanceof OutputColumn.Floats floats) {
            return floats.asLists().values();
        }
        if (output instanceof OutputColumn.Mask mask) {
            return row -> steps(row, mask.steps(), mask.bits()::get);
        }
        OutputColumn.Stored stored = (OutputColumn.Stored) output;
        Slots slots = new Slots(stored, cache);
        if (stored.column().isCamera()) {
            return pixels(slots, Math.max(1, stored.steps()), stored.read().depth());
        }
        return stored.steps() == OutputColumn.Stored.NO_AXIS
                ? slots::object
                : row -> steps(row, stored.steps(), slots::object);
    }

    private static GenericArray steps(int row, int steps, IntFunction<@Nullable Object> slots) {
        return new GenericArray(
                IntStream.range(row * steps, (row + 1) * steps).mapToObj(slots).toArray());
    }

    private IntFunction<@Nullable Object> pixels(Slots slots, int steps, @Nullable Depth depth) {
        List<byte[]> pictures = slots.pictures(frames::inspect, Pictures::bytes);
        return row -> {
            ByteBuffer all = ByteBuffer.allocate(steps * pictures.get(0).length);
            pictures.subList(row * steps, (row + 1) * steps).forEach(all::put);
            if (depth == null) {
                return new GenericArray(all.array());
            }
            float[] values = depth.values(all.flip());
            return depth.isFloat()
                    ? new GenericArray(values)
                    : new GenericArray(IntStream.range(0, values.length)
                            .map(i -> (int) values[i])
                            .toArray());
        };
    }
}
