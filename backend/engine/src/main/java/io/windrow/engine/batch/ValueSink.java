package io.windrow.engine.batch;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a computed column's values piece by piece, into Arrow's buffers. It is for values with so many numbers that an
 * object for each would take longer than computing them.
 */
public interface ValueSink {
    /** A struct's members, or a list's one sink for its items. */
    default List<? extends ValueSink> children() {
        return List.of();
    }

    /** Adds a whole value, as a Paimon row would hold it. */
    void add(@Nullable Object value);

    /** Adds the first {@code count} values. */
    default void addInts(int[] values, int count) {
        Arrays.stream(values, 0, count).forEach(this::add);
    }

    /** The same for a {@code BIGINT}, or for a timestamp as the ticks of its precision. */
    default void addLongs(long[] values, int count) {
        Arrays.stream(values, 0, count).forEach(this::add);
    }

    /** Adds the structs, or the one list, whose parts were just added to the children. */
    void end(int count);
}
