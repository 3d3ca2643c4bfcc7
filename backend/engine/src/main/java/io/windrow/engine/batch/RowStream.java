package io.windrow.engine.batch;

import io.windrow.engine.table.Column;
import java.util.List;
import org.apache.paimon.data.GenericRow;
import org.jspecify.annotations.Nullable;

/** A stream of samples as Paimon rows, in order. */
public interface RowStream extends AutoCloseable {
    /** The columns of each row. A camera's pixels are one flat array, whatever its column's shape says. */
    List<Column> columns();

    /** The next row, or null after the last. Its values are valid until the next call. */
    @Nullable
    GenericRow next();

    @Override
    default void close() {}
}
