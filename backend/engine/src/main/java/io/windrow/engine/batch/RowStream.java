package io.windrow.engine.batch;

import io.windrow.engine.table.Column;
import java.util.List;
import org.apache.paimon.data.GenericRow;
import org.jspecify.annotations.Nullable;

/** Samples one after another, as values. */
public interface RowStream extends AutoCloseable {
    /** A camera's pixels are one flat array of bytes, whatever its column's shape says. */
    List<Column> columns();

    /** Null after the last. Its values are valid until the next call. */
    @Nullable
    GenericRow next();

    @Override
    default void close() {}
}
