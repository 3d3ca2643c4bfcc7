package io.windrow.engine.formats.lerobot.survey;

import io.windrow.engine.table.Column;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;

/** The lengths that nested lists really have. {@link Column#RAGGED} stands where they vary. */
public final class Shapes {
    private Shapes() {}

    /** Only lists of numbers or booleans are tensors; a list of texts or structs may have any length. */
    static boolean isTensor(DataType type) {
        if (!(type instanceof ArrayType list)) {
            return false;
        }
        DataType element = list.getElementType();
        return isTensor(element) || element.is(DataTypeFamily.NUMERIC) || element.is(DataTypeRoot.BOOLEAN);
    }

    /** Widens a shape, outermost level first, to cover one more list. */
    static void include(List<Integer> shape, InternalArray list, ArrayType type) {
        include(shape, 0, list, type);
    }

    private static void include(List<Integer> shape, int level, InternalArray list, ArrayType type) {
        if (level == shape.size()) {
            shape.add(list.size());
        } else if (shape.get(level) != list.size()) {
            shape.set(level, Column.RAGGED);
        }
        if (type.getElementType() instanceof ArrayType inner) {
            for (int i = 0; i < list.size(); i++) {
                if (!list.isNullAt(i)) {
                    include(shape, level + 1, list.getArray(i), inner);
                }
            }
        }
    }

    /** Whether lists of the found shape have every length that the wanted one fixes. */
    public static boolean fits(List<Integer> found, List<Integer> wanted) {
        boolean hasNoInnerLists = found.size() < wanted.size() && found.contains(0);
        return (found.size() == wanted.size() || hasNoInnerLists)
                && IntStream.range(0, found.size())
                        .allMatch(level -> wanted.get(level) == Column.RAGGED
                                || wanted.get(level).equals(found.get(level)));
    }

    public static String describe(List<Integer> shape) {
        return shape.isEmpty()
                ? "no fixed shape"
                : shape.stream()
                        .map(length -> length == Column.RAGGED ? "varying" : length.toString())
                        .collect(Collectors.joining(", ", "shape [", "]"));
    }
}
