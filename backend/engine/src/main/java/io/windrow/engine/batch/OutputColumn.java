package io.windrow.engine.batch;

import java.util.BitSet;
import java.util.function.IntFunction;
import org.apache.paimon.types.DataType;

/** One column of a read plan: what a kind asks the shared writer to put into some rows of a batch. */
public sealed interface OutputColumn {
    String name();

    /** One value per row, under the column's own name. */
    static OutputColumn plain(ColumnRead read, long[] rowIds) {
        return new Stored(read.column().name(), read, Stored.NO_AXIS, rowIds);
    }

    /** Values that the kind works out itself, one per row. */
    record Computed(String name, DataType type, IntFunction<Object> values) implements OutputColumn {}

    /** A list of {@code steps} booleans per row. */
    record Mask(String name, int steps, BitSet bits) implements OutputColumn {}

    /**
     * Values of a table's column.
     *
     * @param steps the length of each row's time axis, or {@link #NO_AXIS}
     * @param rowIds row after row and step after step; {@link #PAD} asks for the pad value
     */
    @SuppressWarnings("ArrayRecordComponent") // Plans are passed on once and never compared.
    record Stored(String name, ColumnRead read, int steps, long[] rowIds) implements OutputColumn {
        public static final int NO_AXIS = 0;
        public static final long PAD = -1;
    }
}
