package io.windrow.engine.quality;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.batch.WidePlans;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.kind.Group;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a version's groups in order, decoding each frame once. */
final class Episodes {
    static final String TIME = "timestamp";

    /** Wider columns are embeddings, not sensors. */
    private static final int MAX_DIMENSIONS = 256;
    /** Frames are decoded across groups, so that all decoders have work even with one GOP to a group. */
    private static final int FRAMES_AT_ONCE = 4096;

    private final Function<@Nullable List<String>, BatchSource> rowsOf;
    private final ColumnCache cache;
    private final FrameReader frames;
    private final List<Column> columns;
    private final Map<String, List<@Nullable FrameMeasures>> decoded = new LinkedHashMap<>();
    private long position;

    Episodes(Function<@Nullable List<String>, BatchSource> rowsOf, ColumnCache cache, FrameReader frames) {
        this.rowsOf = rowsOf;
        this.cache = cache;
        this.frames = frames;
        WidePlans.loadFirstRows(rowsOf, cache);
        this.columns = OutputColumn.stored(rowsOf.apply(null).plan(0, 0));
        columns.stream().filter(Column::isCamera).forEach(camera -> decoded.put(camera.name(), new ArrayList<>()));
    }

    Set<String> cameras() {
        return decoded.keySet();
    }

    /** Takes the next rows, which are those of a group or of a stretch of it. */
    Episode next(Group stretch, boolean whole) {
        int rows = (int) stretch.rows();
        double[] time = new double[0];
        List<Signal> signals = new ArrayList<>();
        for (Column column : columns.stream()
                .filter(each -> Types.isFloating(each.leafType()))
                .toList()) {
            double[][] values = values(slots(column.name(), position, rows));
            if (!column.name().equals(TIME)) {
                signals.add(new Signal(column.name(), values, rows));
            } else if (values.length == 1) {
                time = values[0];
            }
        }
        Map<String, List<@Nullable FrameMeasures>> cameras = new LinkedHashMap<>();
        decoded.forEach((camera, ready) -> {
            while (ready.size() < rows) {
                ready.addAll(decode(camera, position + ready.size()));
            }
            cameras.put(camera, new ArrayList<>(ready.subList(0, rows)));
            ready.subList(0, rows).clear();
        });
        position += rows;
        return new Episode(stretch, whole, time, signals, cameras);
    }

    private Slots slots(String column, long first, int most) {
        BatchSource rows = rowsOf.apply(List.of(column));
        return new Slots(
                (OutputColumn.Stored) rows.plan(first, (int) Math.min(most, rows.rows() - first))
                        .get(0),
                cache);
    }

    /**
     * A column's values by dimension, then by row, with NaN for a null. Empty if the column is too wide, or its rows
     * differ in length.
     */
    private static double[][] values(Slots slots) {
        DoubleArrayList row = new DoubleArrayList();
        double[][] values = new double[0][];
        for (int slot = 0; slot < slots.count(); slot++) {
            slots.numbers(slot, row);
            if (row.size() > MAX_DIMENSIONS || (values.length > 0 && !row.isEmpty() && row.size() != values.length)) {
                return new double[0][];
            }
            if (values.length < row.size()) {
                values = new double[row.size()][slots.count()];
                Arrays.stream(values).forEach(dimension -> Arrays.fill(dimension, Double.NaN));
            }
            for (int i = 0; i < row.size(); i++) {
                values[i][slot] = row.getDouble(i);
            }
        }
        return values;
    }

    private List<@Nullable FrameMeasures> decode(String camera, long first) {
        Slots slots = slots(camera, first, FRAMES_AT_ONCE);
        List<@Nullable FrameMeasures> measured = new ArrayList<>();
        slots.inspect(frames, FrameMeasures::of, FrameMeasures::undecodable)
                .forEach(frame -> measured.add(frame.orElse(null)));
        return measured;
    }
}
