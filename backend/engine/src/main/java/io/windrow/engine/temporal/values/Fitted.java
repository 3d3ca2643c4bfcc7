package io.windrow.engine.temporal.values;

import io.windrow.engine.temporal.tables.TableSpec;
import org.apache.paimon.data.InternalArray;
import org.jspecify.annotations.Nullable;

/** What was learnt from the data before the cutoff: the statistics and the tokenizer that {@code encode} applies. */
public interface Fitted {
    /** The statistics of the column that {@link FitSpec#id} gives this id. */
    ColumnFit column(String id);

    /** The token ids of a row's text, or null if the text is null. */
    @Nullable
    InternalArray tokens(TableSpec.Cell cell, int row);
}
