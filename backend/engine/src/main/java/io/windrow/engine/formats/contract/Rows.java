package io.windrow.engine.formats.contract;

import io.windrow.engine.table.Column;
import io.windrow.engine.table.Origins;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.apache.paimon.data.InternalRow;

/** The rows and pictures of one source, and what their table needs besides. Only the first two methods are required. */
public interface Rows extends Closeable {
    /** The columns of every row. A camera is a {@code BLOB} column whose content is an image or a video. */
    List<Column> columns();

    /**
     * Passes each row to the action, in order. It is called once. When the action returns, the row may be reused, and
     * the files that its pictures refer to may be released. The action may throw to end the pass early.
     */
    void forEach(Consumer<InternalRow> action) throws IOException;

    /** Paimon options for a table that the import creates or overwrites. */
    default Map<String, String> tableOptions() {
        return Map.of();
    }

    /** Whether an integer column of an existing table becomes {@code DOUBLE} if these rows have floats for it. */
    default boolean widensTable() {
        return false;
    }

    /** The columns that get an index for lookups after the commit. */
    default List<String> indexedColumns() {
        return List.of();
    }

    /**
     * The snapshot whose numbers these rows continue, or 0 if there was none. An append is then refused if another import
     * commits first, as one on Spark can.
     */
    default OptionalLong numberedAfter() {
        return OptionalLong.empty();
    }

    /** The table options that an append changes in the same commit as its rows. It is asked after {@link #forEach}. */
    default Map<String, String> changedOptions() {
        return Map.of();
    }

    /** The files that the rows came from, which the commit records. It is asked after {@link #forEach}. */
    default List<Origins.ImportedFile> origins() {
        return List.of();
    }

    @Override
    default void close() throws IOException {}
}
