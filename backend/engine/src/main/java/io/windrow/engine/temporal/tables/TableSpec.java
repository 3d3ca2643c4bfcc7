package io.windrow.engine.temporal.tables;

import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.value.EpochUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * One of a spec's tables, checked against its snapshot.
 *
 * @param key the primary key; if there is none, the row id serves as one
 * @param unit what the table's integers count when they are used as times
 * @param read the columns that the spec reads; filled while the spec is checked
 * @param otherTimes the columns besides {@code time} and {@code end} that the spec uses as times; filled likewise
 */
public record TableSpec(
        String name,
        int number,
        Query query,
        @Nullable Column key,
        @Nullable Column time,
        @Nullable Column end,
        EpochUnit unit,
        List<Column> read,
        Set<Column> otherTimes) {

    public TableSnapshot snapshot() {
        return query.table();
    }

    public DataType keyType() {
        return key == null ? DataTypes.BIGINT() : key.type().nullable();
    }

    /**
     * Registers a column as read. In an input, an {@code end_time} after the anchor time reads as null.
     *
     */
    public Cell cell(Column column, boolean isInput) {
        if (!read.contains(column)) {
            read.add(column);
        }
        return new Cell(this, column, read.indexOf(column), isInput && column.equals(end));
    }

    public Cell timeCell(String name, SpecNode at, boolean isInput) {
        Column column = Reading.timeColumn(name, at, snapshot());
        otherTimes.add(column);
        return cell(column, isInput);
    }

    /** A column as a sample sees it. With {@code hidesFuture}, a value after the anchor time reads as null. */
    public record Cell(TableSpec table, Column column, int slot, boolean hidesFuture) {
        public @Nullable Object at(IndexedTables data, int row, long time) {
            Object value = data.value(table, slot, row);
            return hidesFuture && value != null && timeOf(value, data) > time ? null : value;
        }

        public long timeOf(Object value, IndexedTables data) {
            return data.ticks().of(value, column, table.unit());
        }

        public DataType type() {
            return column.type().nullable();
        }
    }

    /** Everything that the table's index depends on, for its cache key. */
    public String describe(Ticks ticks) {
        return Arrays.asList(query.identity(), key, time, unit, ticks.perSecond())
                .toString();
    }
}
