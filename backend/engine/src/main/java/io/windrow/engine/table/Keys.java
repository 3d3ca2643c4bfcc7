package io.windrow.engine.table;

import java.util.List;
import org.apache.paimon.data.Decimal;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** The columns that number the rows of a table of frames. LeRobot gave them their names. */
public final class Keys {
    public static final String TIMESTAMP = "timestamp";
    public static final String FRAME = "frame_index";
    public static final String EPISODE = "episode_index";
    public static final String INDEX = "index";
    public static final String TASK_INDEX = "task_index";
    public static final String TASK = "task";

    public static final List<String> ALL = List.of(TIMESTAMP, FRAME, EPISODE, INDEX, TASK_INDEX, TASK);

    /** The columns that an append renumbers. They are ignored when episodes are compared. */
    public static final List<String> RENUMBERED = List.of(EPISODE, INDEX, TASK_INDEX);

    private Keys() {}

    /** A frame rate as JSON. A whole one is written as an integer, as LeRobot expects. */
    public static JsonNode rate(double fps) {
        Long whole = wholeNumber(fps);
        return whole == null ? JsonNodeFactory.instance.numberNode(fps) : JsonNodeFactory.instance.numberNode(whole);
    }

    /** The value as a long. Null if it is not a whole number, or is a float so large that it may have been rounded. */
    public static @Nullable Long wholeNumber(@Nullable Object value) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        if (value instanceof Decimal decimal) {
            return wholeNumber(decimal.toBigDecimal().doubleValue());
        }
        if (value instanceof Number number) {
            double real = number.doubleValue();
            double exactBelow = value instanceof Float ? 0x1p24 : 0x1p53;
            return real == Math.rint(real) && Math.abs(real) < exactBelow ? Long.valueOf((long) real) : null;
        }
        return null;
    }
}
