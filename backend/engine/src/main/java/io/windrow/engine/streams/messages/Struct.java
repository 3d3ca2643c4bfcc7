package io.windrow.engine.streams.messages;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * A decoded message, or a message inside one. A value is a {@code Struct}, {@code Long}, {@code Double}, {@code Boolean}
 * or {@code String}; a {@code double[]} for a list of numbers; a {@code ByteBuffer} for bytes; or a {@code List} of the others.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Struct(Layout layout, @Nullable Object[] values) {
    private static final List<String> NAME_LISTS = List.of("name", "names", "joint_names");

    /** The members in their declared order, each with the type of its elements. */
    public record Layout(List<String> names, List<String> types) {}

    public @Nullable Object get(String name) {
        int position = layout.names().indexOf(name);
        return position < 0 ? null : values[position];
    }

    /** A member that is a whole number, or -1. */
    public long whole(String name) {
        return get(name) instanceof Number number ? number.longValue() : -1;
    }

    public String text(String name) {
        return get(name) instanceof String text ? text : "";
    }

    /**
     * The value at a dotted path, or null. A number in the path picks an item of a list. A name after a list of
     * messages gives that member of each.
     */
    public @Nullable Object at(String path) {
        return at(this, path);
    }

    private static @Nullable Object at(@Nullable Object value, String path) {
        if (value instanceof Struct struct) {
            // A JSON key may have dots of its own, so the longest name is tried first.
            for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
                Object member = struct.get(path.substring(0, end));
                if (member != null) {
                    return end == path.length() ? member : at(member, path.substring(end + 1));
                }
            }
            return null;
        }
        String first = StringUtils.substringBefore(path, '.');
        if (StringUtils.isNumeric(first)) {
            Object item = item(value, NumberUtils.toInt(first, Integer.MAX_VALUE));
            return first.length() == path.length() ? item : at(item, path.substring(first.length() + 1));
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> members =
                    items.stream().<@Nullable Object>map(item -> at(item, path)).toList();
            return members.contains(null) ? null : members;
        }
        return null;
    }

    /** The length of a list of any sort, or -1 for another value. */
    public static int lengthOf(@Nullable Object value) {
        if (value instanceof double[] numbers) {
            return numbers.length;
        }
        return value instanceof ByteBuffer bytes
                ? bytes.remaining()
                : value instanceof List<?> items ? items.size() : -1;
    }

    /** An item of a list of any sort, or null if there is none. */
    public static @Nullable Object item(@Nullable Object list, int position) {
        if (position < 0 || position >= lengthOf(list)) {
            return null;
        } else if (list instanceof double[] numbers) {
            return numbers[position];
        } else if (list instanceof ByteBuffer bytes) {
            return Byte.toUnsignedLong(bytes.get(position));
        }
        return ((List<?>) Objects.requireNonNull(list)).get(position);
    }

    /** The message's own time in nanoseconds: a ROS header's stamp, or Foxglove's timestamp. Null if it has none. */
    public @Nullable Long stamp() {
        Object stamp = get("header") instanceof Struct header ? header.get("stamp") : first("timestamp", "stamp");
        if (!(stamp instanceof Struct time)) {
            return null;
        }
        Object seconds = time.first("sec", "seconds", "secs");
        Object nanos = time.first("nanosec", "nanos", "nsec", "nsecs");
        return seconds instanceof Number whole && nanos instanceof Number part
                ? Long.valueOf(TimeUnit.SECONDS.toNanos(whole.longValue()) + part.longValue())
                : null;
    }

    /** The names of the joints or other things that this message's lists are about. Empty if it names none. */
    @SuppressWarnings("unchecked") // Every item has been checked.
    public List<String> itemNames() {
        for (String member : NAME_LISTS) {
            if (get(member) instanceof List<?> names && areTexts(names)) {
                return (List<String>) names;
            }
        }
        return List.of();
    }

    private static boolean areTexts(List<?> items) {
        for (Object item : items) {
            if (!(item instanceof String)) {
                return false;
            }
        }
        return true;
    }

    /** The first of these members that the message has. */
    private @Nullable Object first(String... names) {
        for (String name : names) {
            if (get(name) != null) {
                return get(name);
            }
        }
        return null;
    }
}
