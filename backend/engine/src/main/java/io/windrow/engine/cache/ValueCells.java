package io.windrow.engine.cache;

import io.windrow.engine.table.Blobs;
import io.windrow.engine.table.Column;
import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryArray;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericMap;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.memory.MemorySegment;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.MapType;

/** Cells of any type: the status, then a one-field Paimon binary row in which each blob is a reference. */
final class ValueCells implements CellCodec {
    /** Larger cells are read in place, so that reading a piece of a long document does not copy all of it. */
    private static final int LARGEST_COPIED = 1 << 14;

    private final DataType type;
    private final DataType storedType;
    private final Blobs blobs;
    private final InternalRow.FieldGetter storedGetter;
    private final InternalRowSerializer serializer;

    ValueCells(Column column, Blobs blobs) {
        this.type = column.type().nullable();
        this.storedType = stored(type);
        this.blobs = blobs;
        this.storedGetter = InternalRow.createFieldGetter(storedType, 0);
        this.serializer = new InternalRowSerializer(storedType);
    }

    /** Paimon keeps blobs at the top level, in a list or as a map's values, never deeper. */
    private static DataType stored(DataType type) {
        if (type instanceof ArrayType array) {
            return DataTypes.ARRAY(stored(array.getElementType()));
        }
        if (type instanceof MapType map) {
            return DataTypes.MAP(map.getKeyType(), stored(map.getValueType()));
        }
        return type.is(DataTypeRoot.BLOB) ? DataTypes.BYTES() : type.nullable();
    }

    @Override
    public void encode(DataGetters row, int position, ByteArrayList into) {
        if (row.isNullAt(position)) {
            into.add(NULL);
            return;
        }
        Object value = InternalRow.createFieldGetter(type, position).getFieldOrNull((InternalRow) row);
        Object stored = swapBlobs(
                value instanceof InternalArray array ? packed(array) : value,
                type,
                (values, i) -> blobs.reference(values.getBlob(i)));
        into.add(WHOLE);
        into.addElements(
                into.size(), serializer.toBinaryRow(GenericRow.of(stored)).toBytes());
    }

    /** Packs an array of numbers in one step. Paimon's serializer would box each number. */
    private InternalArray packed(InternalArray array) {
        if (!(type instanceof ArrayType list)) {
            return array;
        }
        for (int i = array.size() - 1; i >= 0; i--) {
            if (array.isNullAt(i)) {
                return array;
            }
        }
        return switch (list.getElementType().getTypeRoot()) {
            case INTEGER -> BinaryArray.fromPrimitiveArray(array.toIntArray());
            case BIGINT -> BinaryArray.fromPrimitiveArray(array.toLongArray());
            case FLOAT -> BinaryArray.fromPrimitiveArray(array.toFloatArray());
            case DOUBLE -> BinaryArray.fromPrimitiveArray(array.toDoubleArray());
            default -> array;
        };
    }

    @Override
    public InternalRow decode(ByteBuffer cell) {
        if (cell.get(0) == NULL) {
            return new GenericRow(1);
        }
        BinaryRow row = new BinaryRow(1);
        if (cell.isDirect() && cell.limit() > LARGEST_COPIED) {
            row.pointTo(MemorySegment.wrapOffHeapMemory(cell), 1, cell.limit() - 1);
        } else {
            byte[] bytes = new byte[cell.limit() - 1];
            cell.get(1, bytes);
            row.pointTo(MemorySegment.wrap(bytes), 0, bytes.length);
        }
        return GenericRow.of(
                swapBlobs(storedGetter.getFieldOrNull(row), type, (values, i) -> blobs.restore(values.getBinary(i))));
    }

    private static Object swapBlobs(Object value, DataType type, BiFunction<InternalArray, Integer, Object> swap) {
        if (type.is(DataTypeRoot.BLOB)) {
            return swap.apply(new GenericArray(new Object[] {value}), 0);
        }
        if (type instanceof ArrayType array && array.getElementType().is(DataTypeRoot.BLOB)) {
            return new GenericArray(swapEach((InternalArray) value, swap));
        }
        if (type instanceof MapType map && map.getValueType().is(DataTypeRoot.BLOB)) {
            InternalMap entries = (InternalMap) value;
            Object[] values = swapEach(entries.valueArray(), swap);
            InternalArray.ElementGetter keys = InternalArray.createElementGetter(map.getKeyType());
            Map<Object, Object> swapped = new LinkedHashMap<>();
            for (int i = 0; i < values.length; i++) {
                swapped.put(keys.getElementOrNull(entries.keyArray(), i), values[i]);
            }
            return new GenericMap(swapped);
        }
        return value;
    }

    private static Object[] swapEach(InternalArray values, BiFunction<InternalArray, Integer, Object> swap) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> values.isNullAt(i) ? null : swap.apply(values, i))
                .toArray();
    }
}
