package io.windrow.engine.batch;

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

    default void addInt(int value) {
        add(value);
    }

    /** Adds a {@code BIGINT}, or a timestamp as the ticks of its precision. */
    default void addLong(long value) {
        add(value);
    }

    /** Adds the struct or the list whose parts were just added to the children. */
    void end();
}
