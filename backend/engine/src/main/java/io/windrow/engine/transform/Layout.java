package io.windrow.engine.transform;

import io.windrow.engine.table.Column;
import io.windrow.engine.table.RobotFeatures;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a column of numbers looks like at some point in the steps.
 *
 * @param mask the column that marks its padded offsets
 * @param isScalar whether it has one number and no axis for it
 */
record Layout(
        String name,
        List<Integer> offsets,
        String mask,
        boolean isScalar,
        List<Dimension> dimensions,
        boolean hasDimMask) {
    /**
     * One of a column's numbers.
     *
     * @param name null if the table gives none
     * @param column with {@code position}, the stored number that it comes from; null if it is made of several, or of none
     * @param isReal false for a zero that pad added
     * @param scaling the last normalisation that it went through, if any
     */
    record Dimension(
            @Nullable String name,
            @Nullable String column,
            int position,
            boolean isReal,
            Normalizer.@Nullable Scaling scaling) {
        Dimension(@Nullable String name, @Nullable String column, int position, boolean isReal) {
            this(name, column, position, isReal, null);
        }

        Dimension scaledBy(Normalizer.Scaling step) {
            return new Dimension(name, column, position, isReal, step);
        }
    }

    /** Null unless the column is a number, or a list of numbers with a fixed length. */
    static @Nullable Layout of(Column column, List<Integer> offsets, String mask, JsonNode features) {
        if (!column.isTensor() || column.isCamera() || column.dimensions().size() > 1) {
            return null;
        }
        int width = column.dimensions().isEmpty() ? 1 : column.dimensions().get(0);
        List<String> names = RobotFeatures.dimensionNames(features.path(column.name()));
        List<Dimension> dimensions = IntStream.range(0, width)
                .mapToObj(at -> new Dimension(names.size() == width ? names.get(at) : null, column.name(), at, true))
                .toList();
        return new Layout(column.name(), offsets, mask, column.dimensions().isEmpty(), dimensions, false);
    }

    int width() {
        return dimensions.size();
    }

    int steps() {
        return offsets.size();
    }

    List<Integer> shape() {
        return isScalar ? List.of(steps()) : List.of(steps(), width());
    }

    List<@Nullable String> names() {
        return dimensions.stream().<@Nullable String>map(Dimension::name).toList();
    }

    Layout with(List<Dimension> others) {
        return new Layout(name, offsets, mask, false, others, hasDimMask);
    }
}
