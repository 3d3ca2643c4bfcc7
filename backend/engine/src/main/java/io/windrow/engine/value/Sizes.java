package io.windrow.engine.value;

import org.apache.paimon.data.BinarySection;
import org.apache.paimon.data.BlobData;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.JoinedRow;
import org.jspecify.annotations.Nullable;

/** Guesses the heap that a value takes, cheaply enough to ask of every row. */
public final class Sizes {
    private static final int OBJECT_BYTES = 24;

    private Sizes() {}

    public static long of(@Nullable Object value) {
        if (value instanceof BinarySection bytes) {
            return 3L * OBJECT_BYTES + bytes.getSizeInBytes();
        }
        if (value instanceof byte[] bytes) {
            return (long) OBJECT_BYTES + bytes.length;
        }
        if (value instanceof BlobData blob) {
            return of(blob.toData());
        }
        if (value instanceof GenericRow row) {
            long size = OBJECT_BYTES;
            for (int i = 0; i < row.getFieldCount(); i++) {
                size += of(row.getField(i));
            }
            return size;
        }
        if (value instanceof GenericArray array) {
            return array.isPrimitiveArray() ? (long) Long.BYTES * array.size() : ofElements(array.toObjectArray());
        }
        if (value instanceof InternalMap map) {
            return of(map.keyArray()) + of(map.valueArray());
        }
        return value instanceof JoinedRow joined ? of(joined.row1()) : OBJECT_BYTES;
    }

    private static long ofElements(Object[] values) {
        if (values.length > 0 && values[0] instanceof Number) {
            return (long) OBJECT_BYTES * values.length;
        }
        long size = OBJECT_BYTES;
        for (Object value : values) {
            size += of(value);
        }
        return size;
    }
}
