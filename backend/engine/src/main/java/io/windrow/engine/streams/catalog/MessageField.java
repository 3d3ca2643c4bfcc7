package io.windrow.engine.streams.catalog;

import io.windrow.engine.table.Column;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A value in a topic's messages.
 *
 * @param path with dots
 * @param type of an element, as ROS names it, such as {@code float64} or {@code string}
 * @param shape the length of each list on the path, or -1 where it varies
 */
public record MessageField(String path, String type, List<Integer> shape) {
    /** The field as two sets of messages have it together. */
    MessageField with(MessageField other) {
        if (shape.equals(other.shape) || shape.size() != other.shape.size()) {
            return this;
        }
        return new MessageField(
                path,
                type,
                IntStream.range(0, shape.size())
                        .mapToObj(level -> shape.get(level).equals(other.shape.get(level))
                                ? shape.get(level)
                                : Integer.valueOf(Column.RAGGED))
                        .toList());
    }

    public boolean holdsNumbers() {
        return !type.equals("string") && !type.equals("bool");
    }
}
