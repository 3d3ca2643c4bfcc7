package io.windrow.engine.kind;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes one column of a version's batches.
 *
 * @param role {@code index}, {@code key}, {@code tensor}, {@code camera}, {@code list} or {@code mask}; or {@code value}, which has no time axis
 * @param type of an element
 * @param shape of one sample's value, with the time axis first
 * @param offsets from the anchor, one per step of the time axis
 * @param mask the column that marks this one's padding
 */
public record OutputField(
        String name,
        String role,
        String type,
        List<Integer> shape,
        @Nullable List<Integer> offsets,
        @Nullable String mask) {
    public static final String SAMPLE_INDEX = "_sample_index";

    /** After a column's name, the mask of its padded offsets. */
    public static final String PAD_MASK = "_is_pad";

    /** After a column's name, the mask that is true for the dimensions that are no padding. */
    public static final String DIM_MASK = "_dim_mask";
}
