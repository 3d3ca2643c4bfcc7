package io.windrow.engine.sequences;

import io.windrow.engine.table.Column;
import java.util.List;
import java.util.function.ToIntBiFunction;
import org.apache.paimon.data.InternalArray;
import org.jspecify.annotations.Nullable;

/**
 * A column of the samples, and how to work it out for a piece of a row.
 *
 * @param reads the inputs that it needs
 * @param isStored whether it is its one input just as the table has it
 * @param length of a list, found without making it; a null one has none
 */
record Output(
        Column column,
        List<String> reads,
        boolean isStored,
        Value value,
        ToIntBiFunction<Inputs.Row, Chunking.Piece> length) {
    /** An {@link IllegalArgumentException} says why a row has none. */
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
