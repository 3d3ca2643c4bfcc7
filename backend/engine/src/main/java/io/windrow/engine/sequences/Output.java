package io.windrow.engine.sequences;

import io.windrow.engine.table.Column;
import java.util.List;
import java.util.function.ToIntBiFunction;
import org.apache.paimon.data.InternalArray;
import org.jspecify.annotations.Nullable;

/**
 * A column of the samples, and how to compute it for a piece of a row.
 *
 * @param reads the input columns that it needs
 * @param isStored whether it is one input column, unchanged from the table
 * @param length gives a list's length without building the list, and 0 for a null list
 */
record Output(
        Column column,
        List<String> reads,
        boolean isStored,
        Value value,
        ToIntBiFunction<Inputs.Row, Chunking.Piece> length) {
    /** Computes the value. It throws {@link IllegalArgumentException} if the row's data cannot be converted. */
    interface Value {
        @Nullable
        Object of(Inputs.Row row, Chunking.Piece piece);
    }

    static Output of(Inputs inputs, String name) {
        return new Output(
                inputs.column(name),
                List.of(name),
                !inputs.isTokenized(name),
                (row, piece) -> row.get(name),
                (row, piece) -> {
                    InternalArray list = row.list(name);
                    return list == null ? 0 : list.size();
                });
    }

    String name() {
        return column.name();
    }

    Output named(String name) {
        return new Output(column.named(name), reads, isStored, value, length);
    }
}
