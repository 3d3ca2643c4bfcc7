package io.windrow.server.tables;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What LeRobot's metadata says of a table. Each field is null where it says nothing. */
public record Robot(
        @Nullable Double fps,
        @Nullable String robotType,
        @Nullable JsonNode features) {
    public static Robot of(JsonNode info) {
        return new Robot(
                info.path("fps").isNumber() ? info.path("fps").doubleValue() : null,
                info.path("robot_type").isString() ? info.path("robot_type").asString() : null,
                info.get("features"));
    }
}
