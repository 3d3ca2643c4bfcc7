package io.windrow.engine.export;

import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/** Measures, flattens and nests arrays of several dimensions. */
final class Grid {
    private Grid() {}

    /** Whether its values could be a tensor: lists of lists of numbers. */
    static boolean mayHold(Column column) {
        return column.isNumeric() && column.dimensions().size() > 1;
    }

    /** A value's lengths, or null if its lists at one level differ in length, or one is null. */
    static int @Nullable [] shapeOf(InternalArray array, Column column) {
        int[] shape = column.dimensions().stream().mapToInt(Integer::intValue).toArray();
        return measure(array, column.type(), shape, 0)
                ? Arrays.stream(shape).map(length -> Math.max(0, length)).toArray()
                : null;
    }

    private static boolean measure(InternalArray array, DataType type, int[] shape, int level) {
        if (shape[level] == Column.RAGGED) {
            shape[level] = array.size();
        }
        DataType element = Objects.requireNonNull(Types.elementOf(type));
        boolean fits = shape[level] == array.size();
        for (int i = 0; fits && level + 1 < shape.length && i < array.size(); i++) {
            fits = !array.isNullAt(i) && measure(Types.arrayAt(array, i, element), element, shape, level + 1);
        }
        return fits;
    }

    static GenericArray flatten(InternalArray array, Column column) {
        List<@Nullable Object> flat = new ArrayList<>();
        collect(
                array,
                column.type(),
                InternalArray.createElementGetter(column.leafType().copy(true)),
                flat);
        return new GenericArray(flat.toArray());
    }

    private static void collect(
            InternalArray array, DataType type, InternalArray.ElementGetter leaf, List<@Nullable Object> flat) {
        DataType element = Objects.requireNonNull(Types.elementOf(type));
        boolean isInnermost = Types.elementOf(element) == null;
        for (int i = 0; i < array.size(); i++) {
            if (isInnermost) {
                flat.add(leaf.getElementOrNull(array, i));
            } else if (!array.isNullAt(i)) {
                collect(Types.arrayAt(array, i, element), element, leaf, flat);
            }
        }
    }

    /** Nests a camera's flat array of pixels to its column's shape. */
    static GenericArray nest(InternalArray flat, Column camera) {
        return nest(flat, 0, flat.size(), camera.dimensions(), InternalArray.createElementGetter(camera.leafType()));
    }

    private static GenericArray nest(
            InternalArray flat, int start, int count, List<Integer> shape, InternalArray.ElementGetter leaf) {
        int stride = count / shape.get(0);
        Object[] items = new Object[shape.get(0)];
        Arrays.setAll(
                items,
                i -> shape.size() == 1
                        ? leaf.getElementOrNull(flat, start + i)
                        : nest(flat, start + i * stride, stride, shape.subList(1, shape.size()), leaf));
        return new GenericArray(items);
    }
}
