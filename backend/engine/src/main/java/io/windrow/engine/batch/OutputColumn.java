package io.windrow.engine.batch;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.table.Column;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * One column of a read plan. A kind describes its samples with these, and shared code turns them into Arrow, JSON or
 * files. A slot is one value of the column: a row has one slot, or one for each step of a time axis.
 */
public sealed interface OutputColumn {
    String name();

    /**
     * Reads a stored column that has no time axis, and returns it as a {@link Computed} one. Other columns are returned
     * unchanged.
     */
    default OutputColumn computed(ColumnCache cache) {
        return this instanceof Stored stored ? new Computed(stored.column(), new Slots(stored, cache)::object) : this;
    }

    /** A stored tensor as {@link Floats}, with NaN for each null. Other columns are returned unchanged. */
    default OutputColumn floats(ColumnCache cache) {
        return this instanceof Stored stored
                ? new Floats(name(), stored.read().shape(stored.steps()), () -> new Slots(stored, cache).allNumbers())
                : this;
    }

    /** One value per row, under the column's own name. */
    static OutputColumn plain(ColumnRead read, long[] rowIds) {
        return new Stored(read.column().name(), read, Stored.NO_AXIS, rowIds);
    }

    /** The columns of a plan that come from tables, under the plan's names. */
    static List<Column> stored(List<OutputColumn> plan) {
        return plan.stream()
                .filter(Stored.class::isInstance)
                .map(column -> ((Stored) column).column())
                .toList();
    }

    /**
     * Merges columns of the same type into one. Row {@code i} takes the next unused row of the part
     * {@code partOfRow[i]}.
     */
    static OutputColumn interleave(String name, List<OutputColumn> parts, int[] partOfRow) {
        int[] taken = new int[parts.size()];
        int[] rowInPart = Arrays.stream(partOfRow).map(part -> taken[part]++).toArray();
        if (parts.get(0) instanceof Computed first) {
            return new Computed(
                    first.column().named(name),
                    row -> ((Computed) parts.get(partOfRow[row])).values().apply(rowInPart[row]),
                    (sink, from, to) -> {
                        for (int row = from; row < to; row++) {
                            ((Computed) parts.get(partOfRow[row]))
                                    .writer()
                                    .write(sink, rowInPart[row], rowInPart[row] + 1);
                        }
                    });
        }
        if (parts.get(0) instanceof Floats first) {
            return new Floats(name, first.shape(), () -> {
                List<double[]> own = parts.stream()
                        .map(part -> ((Floats) part).values().get())
                        .toList();
                int size = first.numbersInRow();
                double[] all = new double[partOfRow.length * size];
                for (int row = 0; row < partOfRow.length; row++) {
                    System.arraycopy(own.get(partOfRow[row]), rowInPart[row] * size, all, row * size, size);
                }
                return all;
            });
        }
        if (parts.get(0) instanceof Mask first) {
            int steps = first.steps();
            BitSet bits = new BitSet();
            IntStream.range(0, partOfRow.length * steps)
                    .filter(slot -> ((Mask) parts.get(partOfRow[slot / steps]))
                            .bits()
                            .get(rowInPart[slot / steps] * steps + slot % steps))
                    .forEach(bits::set);
            return new Mask(name, steps, bits);
        }
        List<Stored> stored = parts.stream().map(Stored.class::cast).toList();
        int steps = Math.max(1, stored.get(0).steps());
        long[] rowIds = new long[partOfRow.length * steps];
        int[] readOfSlot = new int[rowIds.length];
        for (int row = 0; row < partOfRow.length; row++) {
            System.arraycopy(stored.get(partOfRow[row]).rowIds(), rowInPart[row] * steps, rowIds, row * steps, steps);
            Arrays.fill(readOfSlot, row * steps, (row + 1) * steps, partOfRow[row]);
        }
        return new Stored(
                name, stored.stream().map(Stored::read).toList(), stored.get(0).steps(), rowIds, readOfSlot);
    }

    /**
     * Values that the kind works out itself, one per row.
     *
     * @param writer adds the rows' values to a sink, which may be quicker than making them with {@code values}
     */
    record Computed(Column column, IntFunction<@Nullable Object> values, ValueSink.Writer writer)
            implements OutputColumn {
        public Computed(Column column, IntFunction<@Nullable Object> values) {
            this(column, values, (sink, from, to) -> {
                for (int row = from; row < to; row++) {
                    sink.add(values.apply(row));
                }
            });
        }

        public Computed(String name, DataType type, IntFunction<@Nullable Object> values) {
            this(Column.of(name, type), values);
        }

        @Override
        public String name() {
            return column.name();
        }

        public DataType type() {
            return column.type();
        }
    }

    /**
     * A tensor of float32 in each row, which the kind works out in doubles.
     *
     * @param values those of all rows. Each call computes them anew.
     * @param padded the same values, in a form that leaves out zeros that only pad
     */
    record Floats(String name, List<Integer> shape, Supplier<double[]> values, Supplier<PaddedFloats> padded)
            implements OutputColumn {
        public Floats(String name, List<Integer> shape, Supplier<double[]> values) {
            this(name, shape, values, () -> new PaddedFloats(values.get(), 1, 1));
        }

        public int numbersInRow() {
            return product(shape);
        }

        private static int product(List<Integer> shape) {
            return shape.stream().reduce(1, Math::multiplyExact);
        }

        /** The same values as nested lists. */
        Computed asLists() {
            double[] all = values.get();
            return new Computed(Column.of(name, DataTypes.FLOAT()).inArrays(shape), row -> lists(all, row, 0));
        }

        private Object lists(double[] all, int number, int level) {
            return level == shape.size()
                    ? (Object) (float) all[number]
                    : new GenericArray(IntStream.range(0, shape.get(level))
                            .mapToObj(item -> lists(all, number * shape.get(level) + item, level + 1))
                            .toArray());
        }
    }

    /** A list of {@code steps} booleans per row. */
    record Mask(String name, int steps, BitSet bits) implements OutputColumn {}

    /**
     * Values to read from a table's column, or from several tables' columns of one type.
     *
     * @param steps the length of each row's time axis, or {@link #NO_AXIS}
     * @param rowIds the table row of each slot; {@link #PAD} asks for the pad value, and a lower number for a label
     * @param readOfSlot each slot's position in {@code reads}; empty if there is only one read
     */
    @SuppressWarnings("ArrayRecordComponent") // Plans are passed on once and never compared.
    record Stored(String name, List<ColumnRead> reads, int steps, long[] rowIds, int[] readOfSlot)
            implements OutputColumn {
        public static final int NO_AXIS = 0;
        public static final long PAD = -1;

        public Stored(String name, ColumnRead read, int steps, long[] rowIds) {
            this(name, List.of(read), steps, rowIds, new int[0]);
        }

        /** The first read, which gives the column its type and shape. */
        public ColumnRead read() {
            return reads.get(0);
        }

        /** The table's column, under the name that the plan gives it. */
        Column column() {
            Column own = read().column();
            return new Column(name, own.type(), own.shape(), own.content());
        }

        public int readOf(int slot) {
            return readOfSlot.length == 0 ? 0 : readOfSlot[slot];
        }

        /** The row ids that belong to one of the reads. */
        long[] rowIdsOf(int read) {
            return reads.size() == 1
                    ? rowIds
                    : IntStream.range(0, rowIds.length)
                            .filter(slot -> readOf(slot) == read)
                            .mapToLong(slot -> rowIds[slot])
                            .toArray();
        }

        public Stored named(String other) {
            return new Stored(other, reads, steps, rowIds, readOfSlot);
        }

        Stored slot(int slot) {
            return new Stored(name, reads.get(readOf(slot)), 1, new long[] {rowIds[slot]});
        }
    }
}
