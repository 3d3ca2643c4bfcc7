package io.windrow.engine.temporal.tables;

import io.windrow.engine.temporal.scalars.Ticks;
import org.jspecify.annotations.Nullable;

/** A spec's tables and links with their indexes. Rows are numbered as {@link TableIndex} numbers them. Any thread may use it. */
public interface IndexedTables {
    Ticks ticks();

    TableIndex index(TableSpec table);

    LinkIndex index(LinkSpec link);

    /** The row's primary key, or its row id if the table has no key. */
    Object key(TableSpec table, int row);

    /** The row's value in the column at position {@code slot} of {@link TableSpec#read}. */
    @Nullable
    Object value(TableSpec table, int slot, int row);
}
