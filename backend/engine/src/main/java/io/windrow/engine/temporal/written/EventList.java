package io.windrow.engine.temporal.written;

import io.windrow.engine.spec.Range;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One entry of {@code events}. */
public record EventList(
        WrittenRows rows,
        @Nullable Map<String, TemporalValue> fields,

        @Nullable @Range(min = 1, max = EventList.MOST_ROWS, published = false)
        Integer limit,

        @Nullable Keep keep,
        @Nullable Order order) {
    /** The most events, neighbours or groups that one sample may have. */
    public static final int MOST_ROWS = 1_000_000;

    public enum Keep {
        LATEST,
        EARLIEST
    }

    public enum Order {
        ASC,
        DESC
    }
}
