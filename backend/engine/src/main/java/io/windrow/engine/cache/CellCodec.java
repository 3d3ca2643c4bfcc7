package io.windrow.engine.cache;

import io.windrow.engine.table.Blobs;
import io.windrow.engine.table.Column;
import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** Encodes one value of a column as a cell: a status byte, followed by the value's bytes. It is not thread-safe. */
public sealed interface CellCodec permits TensorCells, ValueCells {
    byte WHOLE = 0;
    byte NULL = 1;
    /** A tensor with null elements. */
    byte PARTLY_NULL = 2;
    /** An array that does not have its column's shape. It is an error only for those who read it. */
    byte MISSHAPEN = 3;

    static CellCodec of(Column column, Blobs blobs) {
        return column.isTensor() ? new TensorCells(column) : new ValueCells(column, blobs);
    }

    void encode(DataGetters row, int position, ByteArrayList into);

    /** A row whose only field is the cell's value. */
    InternalRow decode(ByteBuffer cell);

    default ByteBuffer cellOf(@Nullable Object value) {
        ByteArrayList cell = new ByteArrayList();
        encode(GenericRow.of(new Object[] {value}), 0, cell);
        return ByteBuffer.wrap(cell.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
    }
}
