package io.windrow.engine.batch;

import io.windrow.engine.table.Blobs;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.BitSet;
import java.util.Objects;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** Collects Paimon values of one type into the buffers of the Arrow array that {@link ArrowFields} names. */
abstract class ArrayBuilder implements ValueSink {
    private final BitSet nulls = new BitSet();
    private int length;

    /** A value that Arrow cannot hold as its column's type; the message follows "The value". */
    static final class BadValue extends RuntimeException {
        private static final long serialVersionUID = 1;

        BadValue(String fault) {
            super(fault);
        }
    }

    static ArrayBuilder of(Column column, RecordBody body, @Nullable Blobs blobs) {
        DataType type = column.type();
        if (Types.elementOf(type) != null) {
            return new NestedBuilders.Lists(type, column.dimensions().get(0), of(column.element(), body, blobs), body);
        }
        MapType map = Types.asMap(type);
        if (map != null) {
            return new NestedBuilders.Maps(
                    of(Column.of("key", map.getKeyType()), body, blobs),
                    of(Column.of("value", map.getValueType()), body, blobs),
                    body);
        }
        if (type instanceof RowType row) {
            return new NestedBuilders.Structs(row.getFields().stream()
                    .map(member -> of(Column.of(member), body, blobs))
                    .toList());
        }
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> new LeafBuilders.Booleans();
            case BLOB -> new LeafBuilders.LazyBlobs(Objects.requireNonNull(blobs), body);
            case CHAR, VARCHAR, VARIANT, BINARY, VARBINARY, GEOMETRY, GEOGRAPHY -> new LeafBuilders.Bytes(type, body);
            default -> new LeafBuilders.FixedWidth(type, body);
        };
    }

    /** @param row null appends a null */
    final void append(@Nullable DataGetters row, int position) {
        if (row == null || row.isNullAt(position)) {
            nulls.set(length);
            appendBlank();
        } else {
            appendValue(row, position);
        }
        length++;
    }

    @Override
    public final void add(@Nullable Object value) {
        append(GenericRow.of(value), 0);
    }

    /** Counts values that were put in without {@link #append}. */
    final void grow(int count) {
        length += count;
    }

    final void appendAll(InternalArray array) {
        if (appendInBulk(array)) {
            length += array.size();
            return;
        }
        for (int i = 0; i < array.size(); i++) {
            append(array, i);
        }
    }

    /** Appends a whole array at once, if there is a fast way, and says whether it did. */
    boolean appendInBulk(InternalArray array) {
        return false;
    }

    final void finish(RecordBody body) {
        body.addArray(length, nulls);
        finishValues(body);
    }

    final int length() {
        return length;
    }

    abstract void appendValue(DataGetters row, int position);

    /** Fills the place of a null. */
    abstract void appendBlank();

    /** Adds the buffers after the validity, then the children. */
    abstract void finishValues(RecordBody body);
}
