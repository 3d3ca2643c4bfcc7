package io.windrow.engine.cache;

import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryVector;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * Cells of numbers with a fixed shape: the status, the elements exactly as Arrow lays them out, and
 * after {@link #PARTLY_NULL} one byte per element that is 1 where it is null.
 */
public final class TensorCells implements CellCodec {
    private final DataTypeRoot element;
    private final int[] shape;
    private final DataType[] levels;
    private final int elements;
    private final int elementBytes;
    private final ByteBuffer numbers;
    private final byte[] nulls;
    private boolean anyNull;

    public TensorCells(Column column) {
        this.element = column.leafType().getTypeRoot();
        this.shape = column.dimensions().stream().mapToInt(Integer::intValue).toArray();
        this.levels = Stream.iterate(column.type(), Objects::nonNull, Types::elementOf)
                .toArray(DataType[]::new);
        this.elements = Arrays.stream(shape).reduce(1, Math::multiplyExact);
        this.elementBytes = column.leafType().defaultSize();
        this.numbers =
                ByteBuffer.allocate(Math.multiplyExact(elements, elementBytes)).order(ByteOrder.LITTLE_ENDIAN);
        this.nulls = new byte[elements];
    }

    public int elements() {
        return elements;
    }

    public int elementBytes() {
        return elementBytes;
    }

    public boolean isNull(ByteBuffer cell, int index) {
        return cell.get(0) == NULL
                || (cell.get(0) == PARTLY_NULL && cell.get(1 + elements * elementBytes + index) == 1);
    }

    /**
     * A copy of a partly null cell, with each null replaced by the element at the same position in {@code fill}, unless
     * that is null too.
     */
    public ByteBuffer fillNulls(ByteBuffer cell, ByteBuffer fill) {
        ByteBuffer filled =
                ByteBuffer.allocate(cell.limit()).order(ByteOrder.LITTLE_ENDIAN).put(0, cell, 0, cell.limit());
        for (int i = 0; i < elements; i++) {
            if (isNull(cell, i) && !isNull(fill, i)) {
                int at = 1 + i * elementBytes;
                filled.put(at, fill, at, elementBytes).put(1 + elements * elementBytes + i, (byte) 0);
            }
        }
        return filled;
    }

    /** Adds a cell's elements to a list, with NaN for a null. */
    public void addNumbers(ByteBuffer cell, DoubleArrayList into) {
        for (int i = 0; i < elements; i++) {
            into.add(isNull(cell, i) ? Double.NaN : number(cell, i).doubleValue());
        }
    }

    /** Reads elements that are laid out end to end. */
    public double[] asDoubles(ByteBuffer laidOut) {
        double[] all = new double[laidOut.remaining() / elementBytes];
        if (element == DataTypeRoot.FLOAT) {
            float[] floats = new float[all.length];
            laidOut.asFloatBuffer().get(floats);
            for (int i = 0; i < all.length; i++) {
                all[i] = floats[i];
            }
        } else {
            Arrays.setAll(all, i -> numberAt(laidOut, i * elementBytes).doubleValue());
        }
        return all;
    }

    /** Writes what the slot of a null holds: NaN for a float, else zero. */
    public void putBlank(ByteBuffer into) {
        switch (element) {
            case FLOAT -> into.putFloat(Float.NaN);
            case DOUBLE -> into.putDouble(Double.NaN);
            default -> into.put(new byte[elementBytes]);
        }
    }

    @Override
    public void encode(DataGetters row, int position, ByteArrayList into) {
        numbers.clear();
        anyNull = false;
        if (row.isNullAt(position)) {
            into.add(NULL);
        } else if (!put(row, position, 0)) {
            into.add(MISSHAPEN);
        } else {
            into.add(anyNull ? PARTLY_NULL : WHOLE);
            into.addElements(into.size(), numbers.array());
            if (anyNull) {
                into.addElements(into.size(), nulls);
            }
        }
    }

    private boolean put(@Nullable DataGetters row, int position, int depth) {
        DataGetters present = row == null || row.isNullAt(position) ? null : row;
        if (depth == shape.length) {
            putNumber(present, position);
            return true;
        }
        InternalArray array = present == null ? null : Types.arrayAt(present, position, levels[depth]);
        boolean fits = array == null || array.size() == shape[depth];
        for (int i = 0; fits && i < shape[depth]; i++) {
            fits = put(array, i, depth + 1);
        }
        return fits;
    }

    private void putNumber(@Nullable DataGetters row, int position) {
        int index = numbers.position() / elementBytes;
        if (row == null) {
            if (!anyNull) {
                Arrays.fill(nulls, (byte) 0);
                anyNull = true;
            }
            nulls[index] = 1;
            putBlank(numbers);
            return;
        }
        switch (element) {
            case TINYINT -> numbers.put(row.getByte(position));
            case SMALLINT -> numbers.putShort(row.getShort(position));
            case INTEGER -> numbers.putInt(row.getInt(position));
            case BIGINT -> numbers.putLong(row.getLong(position));
            case FLOAT -> numbers.putFloat(row.getFloat(position));
            default -> numbers.putDouble(row.getDouble(position));
        }
    }

    @Override
    public InternalRow decode(ByteBuffer cell) {
        return GenericRow.of(new Object[] {cell.get(0) == NULL ? null : value(cell, 0, 0)});
    }

    private @Nullable Object value(ByteBuffer cell, int depth, int index) {
        if (depth < shape.length) {
            GenericArray array = new GenericArray(IntStream.range(0, shape[depth])
                    .mapToObj(i -> value(cell, depth + 1, index * shape[depth] + i))
                    .toArray());
            return levels[depth] instanceof VectorType vector
                    ? BinaryVector.fromInternalArray(array, vector.getElementType())
                    : array;
        }
        return isNull(cell, index) ? null : number(cell, index);
    }

    private Number number(ByteBuffer cell, int index) {
        return numberAt(cell, 1 + index * elementBytes);
    }

    private Number numberAt(ByteBuffer cell, int at) {
        return switch (element) {
            case TINYINT -> cell.get(at);
            case SMALLINT -> cell.getShort(at);
            case INTEGER -> cell.getInt(at);
            case BIGINT -> cell.getLong(at);
            case FLOAT -> cell.getFloat(at);
            default -> cell.getDouble(at);
        };
    }
}
