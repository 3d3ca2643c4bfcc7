package io.windrow.engine.browse;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.batch.WidePlans;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueWriter;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of rows, ready to plot.
 *
 * @param step how far apart the rows given are; above 1 for a long stretch
 */
public record Signals(long step, List<NumberSignal> numbers, List<TextSignal> texts) {
    private static final int MOST_POINTS = 20_000;
    /** Wider columns are embeddings, whose plots show nothing. */
    private static final int MOST_DIMENSIONS = 128;

    /** A line for each dimension, with null for what is not finite. */
    public record NumberSignal(String column, List<List<@Nullable Double>> lines) {}

    public record TextSignal(String column, List<TextChange> changes) {}

    /** The text from this point on. */
    public record TextChange(int point, @Nullable String text) {}

    /** Takes a way to read the version's rows with some columns, or with all. */
    public static Signals of(
            Function<@Nullable List<String>, BatchSource> rowsOf, long first, long rows, ColumnCache cache) {
        long step = (rows - 1) / MOST_POINTS + 1;
        RowRange range = new RowRange(first, (int) ((rows - 1) / step + 1), step);
        WidePlans.loadFirstRows(rowsOf, cache);
        Signals signals = new Signals(step, new ArrayList<>(), new ArrayList<>());
        for (Column column : OutputColumn.stored(rowsOf.apply(null).plan(0, 0))) {
            Supplier<Slots> slots = () -> new Slots(range.plan(rowsOf.apply(List.of(column.name()))), cache);
            if (column.isNumeric()) {
                List<List<@Nullable Double>> lines =
                        lines(slots.get(), column.leafType().is(DataTypeRoot.FLOAT));
                if (!lines.isEmpty()) {
                    signals.numbers().add(new NumberSignal(column.name(), lines));
                }
            } else if (Types.isText(column.type()) || column.type().is(DataTypeFamily.DATETIME)) {
                signals.texts().add(new TextSignal(column.name(), changes(slots.get(), column.type())));
            }
        }
        return signals;
    }

    private static List<List<@Nullable Double>> lines(Slots slots, boolean single) {
        List<List<@Nullable Double>> lines = new ArrayList<>();
        DoubleArrayList row = new DoubleArrayList();
        for (int point = 0; point < slots.count(); point++) {
            slots.numbers(point, row);
            if (row.size() > MOST_DIMENSIONS) {
                return List.of();
            }
            for (int dimension = 0; dimension < row.size(); dimension++) {
                if (dimension == lines.size()) {
                    lines.add(new ArrayList<>(Collections.nCopies(slots.count(), null)));
                }
                double value = row.getDouble(dimension);
                if (Double.isFinite(value)) {
                    // Widening a float to a double would double its digits in the JSON.
                    lines.get(dimension).set(point, single ? Double.parseDouble(Float.toString((float) value)) : value);
                }
            }
        }
        return lines;
    }

    private static List<TextChange> changes(Slots slots, DataType type) {
        List<TextChange> changes = new ArrayList<>();
        for (int point = 0; point < slots.count(); point++) {
            String text = text(slots, point, type);
            if (point == 0
                    || !Objects.equals(text, changes.get(changes.size() - 1).text())) {
                changes.add(new TextChange(point, text));
            }
        }
        return changes;
    }

    static @Nullable String text(Slots slots, int slot, DataType type) {
        return ValueWriter.toJson(slots.value(slot), 0, type).stringValue(null);
    }
}
