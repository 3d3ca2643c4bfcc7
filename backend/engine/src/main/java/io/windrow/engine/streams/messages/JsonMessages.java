package io.windrow.engine.streams.messages;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Decodes JSON messages, which need no definition, and writes a message as JSON. */
public final class JsonMessages {
    /** Python writes NaN and Infinity without quotes. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private JsonMessages() {}

    /** A message that is not an object gets the one member {@code data}. */
    public static Struct decode(byte[] message) {
        try {
            JsonNode json = JSON.readTree(message);
            return struct(json.isObject() ? json : JSON.createObjectNode().set("data", json));
        } catch (JacksonException e) {
            throw new Undecodable("they are not JSON");
        }
    }

    /** The members of a picture's message that are not its pixels. */
    public static byte[] describe(Struct picture) {
        return JSON.writeValueAsBytes(json(picture).without("data"));
    }

    private static ObjectNode json(Struct struct) {
        ObjectNode json = JSON.createObjectNode();
        for (int i = 0; i < struct.values().length; i++) {
            Object value = struct.values()[i];
            String name = struct.layout().names().get(i);
            if (value instanceof Struct inner) {
                json.set(name, json(inner));
            } else if (value != null && Struct.lengthOf(value) < 0) {
                json.putPOJO(name, value);
            }
        }
        return json;
    }

    private static Struct struct(JsonNode object) {
        return new Struct(
                new Struct.Layout(
                        List.copyOf(object.propertyNames()),
                        object.valueStream().map(JsonMessages::typeName).toList()),
                object.valueStream().map(JsonMessages::value).toArray());
    }

    private static @Nullable Object value(JsonNode json) {
        if (json.isObject()) {
            return struct(json);
        } else if (json.isArray()) {
            // JavaScript writes a NaN as null.
            return json.valueStream().allMatch(item -> item.isNumber() || item.isNull())
                    ? json.valueStream()
                            .mapToDouble(item -> item.isNull() ? Double.NaN : number(item))
                            .toArray()
                    : json.valueStream().map(JsonMessages::value).toList();
        } else if (json.isNumber()) {
            return json.isIntegralNumber() && json.canConvertToLong()
                    ? (Object) json.longValue()
                    : (Object) number(json);
        }
        return json.isBoolean()
                ? (Object) json.booleanValue()
                : json.stringValueOpt().orElse(null);
    }

    private static double number(JsonNode json) {
        return json.numberValue().doubleValue();
    }

    private static String typeName(JsonNode json) {
        if (json.isArray() && !json.isEmpty()) {
            return typeName(json.get(0));
        }
        return json.isBoolean() ? "bool" : json.isString() ? "string" : "float64";
    }
}
