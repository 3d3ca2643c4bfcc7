package io.windrow.engine.table;

import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameSize;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Declares columns in the terms of LeRobot's {@code info.json}, for rows that did not come with one. */
public final class RobotFeatures {
    private RobotFeatures() {}

    /** A value of {@link Warehouse#ROBOT_OPTION} whose {@code features} are still empty. */
    public static ObjectNode robot(@Nullable Double fps) {
        ObjectNode robot = JsonNodeFactory.instance.objectNode();
        if (fps != null) {
            robot.set("fps", Keys.rate(fps));
        }
        robot.putNull("robot_type").putObject("features");
        return robot;
    }

    /** The names are those of the column's dimensions, and may be empty. */
    public static ObjectNode values(Column column, List<String> names) {
        return feature(
                switch (column.leafType().getTypeRoot()) {
                    case BOOLEAN -> "bool";
                    case TINYINT -> "int8";
                    case SMALLINT -> "int16";
                    case INTEGER -> "int32";
                    case BIGINT -> "int64";
                    case FLOAT -> "float32";
                    case DOUBLE -> "float64";
                    default -> "string";
                },
                column.shape().isEmpty() ? List.of(1) : column.shape(),
                names);
    }

    public static ObjectNode camera(Column column, FrameSize size, @Nullable Depth depth) {
        ObjectNode feature = feature(
                column.content().name().toLowerCase(Locale.ROOT),
                List.of(size.height(), size.width(), 3),
                List.of("height", "width", "channels"));
        if (depth != null) {
            declareDepth(feature, depth);
        }
        return feature;
    }

    /** Makes a camera's declaration say what is served: one channel, and its unit. */
    public static void declareDepth(ObjectNode feature, Depth depth) {
        if (feature.path("shape") instanceof ArrayNode shape
                && shape.size() == 3
                && shape.get(2).asInt(0) == 3) {
            shape.set(2, 1);
        }
        ObjectNode info = feature.path("info") instanceof ObjectNode own ? own : feature.putObject("info");
        info.put("is_depth_map", true).put("depth_unit", depth.unit());
    }

    /** The names that a feature gives its dimensions, as a list or as lists by group. It may have none. */
    public static List<String> dimensionNames(JsonNode feature) {
        return feature.path("names")
                .valueStream()
                .flatMap(each -> each.isArray() ? each.valueStream() : Stream.of(each))
                .filter(JsonNode::isString)
                .map(JsonNode::asString)
                .toList();
    }

    private static ObjectNode feature(String dtype, List<Integer> shape, List<String> names) {
        ObjectNode feature = JsonNodeFactory.instance.objectNode().put("dtype", dtype);
        shape.forEach(feature.putArray("shape")::add);
        feature.putNull("names");
        if (!names.isEmpty()) {
            names.forEach(feature.putArray("names")::add);
        }
        return feature;
    }
}
