package io.windrow.engine.spec;

import io.windrow.engine.value.ValueWriter;
import java.lang.reflect.AnnotatedType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns a spec's JSON into a public record, and such a record back into JSON.
 *
 * <p>A component may be text, a boolean, a number, an enum, another record, or a list or map of those. It is a
 * {@link JsonNode} where the user gives a value of a table's type. A component that is not {@link Nullable} is required.
 *
 * <p>Jackson stops at the first fault, and a user wants all of them in one answer. So a value of the wrong shape is noted
 * on its {@link SpecNode}, and a placeholder such as 0 or "" goes into the record, which lets the kind check the rest.
 */
public final class SpecRecords {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private SpecRecords() {}

    /** The record may hold placeholders until {@link SpecNode#check} has passed. */
    public static <T> T read(SpecNode at, Class<T> record) {

        List<SpecField> fields = SpecField.of(record);
        if (at.isPresent() && !at.json().isObject()) {
            at.malformed("an object");
        }
        at.refuseFieldsBut(fields.stream().map(SpecField::name).toList());
        Object[] values = fields.stream()
                .map(field -> value(at.field(field.name()), field.type()))
                .toArray();
        try {
            return record.getConstructor(fields.stream()
                            .map(field -> field.component().getType())
                            .toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(record + " must be a public record whose constructor takes any values", e);
        }
    }

    private static @Nullable Object value(SpecNode at, AnnotatedType type) {
        Class<?> raw = SpecField.classOf(type);
        JsonNode json = at.json();
        if (!at.isPresent() && SpecField.isOptional(type)) {
            return null;
        } else if (raw == JsonNode.class) {
            return json;
        } else if (raw == String.class) {
            return json.isString() ? json.asString() : placeholder(at, "text", "");
        } else if (raw == Boolean.class || raw == boolean.class) {
            return json.isBoolean() ? json.booleanValue() : placeholder(at, "true or false", false);
        } else if (raw == Double.class || raw == double.class) {
            double number = json.isNumber() ? Double.parseDouble(json.asString()) : Double.NaN;
            return Double.isFinite(number) ? number : placeholder(at, "a finite number", 0.0);
        } else if (raw == Integer.class || raw == int.class) {
            return (int) whole(at, type, Integer.MIN_VALUE, Integer.MAX_VALUE);
        } else if (raw == Long.class || raw == long.class) {
            return whole(at, type, Long.MIN_VALUE, Long.MAX_VALUE);
        } else if (raw == BigInteger.class) {
            return BigInteger.valueOf(whole(at, type, Long.MIN_VALUE, Long.MAX_VALUE));
        } else if (raw.isEnum()) {
            return constant(at, raw.getEnumConstants());
        } else if (raw == List.class) {
            return list(at, type);
        }
        return raw == Map.class ? map(at, SpecField.contentOf(type)) : read(at, raw);
    }

    private static <T> T placeholder(SpecNode at, String expected, T placeholder) {
        at.malformed(expected);
        return placeholder;
    }

    private static long whole(SpecNode at, AnnotatedType type, long least, long greatest) {
        Range range = type.getAnnotation(Range.class);
        long min = range == null ? least : Math.max(least, range.min());
        long max = range == null ? greatest : Math.min(greatest, range.max());
        BigInteger number = wholeNumber(at.json());
        if (number != null
                && number.bitLength() < Long.SIZE
                && number.longValue() >= min
                && number.longValue() <= max) {
            return number.longValue();
        }
        String bounds = max < Long.MAX_VALUE
                ? " from %d to %d".formatted(min, max)
                : min > Long.MIN_VALUE ? " of %d or more".formatted(min) : "";
        return placeholder(at, "a whole number" + bounds, Math.max(0, min));
    }

    /** Null unless this is a whole number. One beyond 2^53 may be written as text, since JavaScript would round it. */
    public static @Nullable BigInteger wholeNumber(JsonNode json) {
        if (json.isString() && json.asString().matches("-?\\d{16,20}")) {
            return new BigInteger(json.asString());
        }
        return json.isIntegralNumber() ? json.bigIntegerValue() : null;
    }

    private static Object constant(SpecNode at, Object[] constants) {
        List<String> names = Arrays.stream(constants).map(SpecField::spelling).toList();
        int chosen = at.json().isString() ? names.indexOf(at.json().asString()) : -1;
        if (chosen < 0) {
            at.noneOf(names);
        }
        return constants[Math.max(0, chosen)];
    }

    private static List<@Nullable Object> list(SpecNode at, AnnotatedType type) {
        AnnotatedType item = SpecField.contentOf(type);
        if (at.isPresent() && !at.json().isArray()) {
            return type.isAnnotationPresent(OneOrMany.class)
                    ? Collections.singletonList(value(at, item))
                    : placeholder(at, "a list", List.of());
        }
        int size = at.json().size();
        Range sizes = type.getAnnotation(Range.class);
        if (sizes != null && (size < sizes.min() || size > sizes.max())) {
            at.malformed("a list of " + sizes.min()
                    + (sizes.min() == sizes.max()
                            ? ""
                            : sizes.max() == Long.MAX_VALUE ? " or more" : " to " + sizes.max())
                    + " items");
        }
        return IntStream.range(0, size)
                .<@Nullable Object>mapToObj(i -> value(at.item(i), item))
                .toList();
    }

    private static Map<String, @Nullable Object> map(SpecNode at, AnnotatedType content) {
        if (at.isPresent() && !at.json().isObject()) {
            at.malformed("an object");
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        at.json().propertyNames().forEach(name -> members.put(name, value(at.field(name), content)));
        return members;
    }

    /** Components are written in the record's order, and those that are null are left out. Fingerprints depend on both. */
    public static ObjectNode write(Record record) {
        ObjectNode json = JSON.objectNode();
        for (SpecField field : SpecField.of(record.getClass())) {
            try {
                Object value = field.component().getAccessor().invoke(record);
                if (value != null && !(value instanceof MissingNode)) {
                    json.set(field.name(), json(unwrapped(value, field.type())));
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(record.getClass() + " must be public", e);
            }
        }
        return json;
    }

    /** Takes the brackets off a {@link OneOrMany} list of one item, also where it is a map's value. */
    private static @Nullable Object unwrapped(@Nullable Object value, AnnotatedType type) {
        if (value instanceof Map<?, ?> map && SpecField.classOf(type) == Map.class) {
            Map<Object, @Nullable Object> members = new LinkedHashMap<>();
            map.forEach((name, member) -> members.put(name, unwrapped(member, SpecField.contentOf(type))));
            return members;
        }
        return value instanceof List<?> list && list.size() == 1 && type.isAnnotationPresent(OneOrMany.class)
                ? list.get(0)
                : value;
    }

    private static JsonNode json(@Nullable Object value) {
        if (value instanceof Record record) {
            return write(record);
        } else if (value instanceof List<?> list) {
            return JSON.arrayNode().addAll(list.stream().map(SpecRecords::json).toList());
        } else if (value instanceof Map<?, ?> map) {
            ObjectNode members = JSON.objectNode();
            map.forEach((name, member) -> members.set((String) name, json(member)));
            return members;
        } else if (value instanceof Double number) {
            return JSON.numberNode(number);
        } else if (value instanceof Number whole) {
            return ValueWriter.integer(whole.longValue());
        } else if (value instanceof Boolean flag) {
            return JSON.booleanNode(flag);
        } else if (value instanceof JsonNode given) {
            return given;
        }
        return value == null
                ? JSON.nullNode()
                : JSON.stringNode(value instanceof String text ? text : SpecField.spelling(value));
    }

    /** For a normal form, which leaves out a list or map with nothing in it. */
    public static <T> @Nullable List<T> unlessEmpty(List<T> list) {
        return list.isEmpty() ? null : list;
    }

    public static <T> @Nullable Map<String, T> unlessEmpty(Map<String, T> map) {
        return map.isEmpty() ? null : map;
    }

    /** For reading an optional list or map. */
    public static <T> List<T> orEmpty(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }

    public static <T> Map<String, T> orEmpty(@Nullable Map<String, T> map) {
        return map == null ? Map.of() : map;
    }
}
