package io.windrow.engine.mixture;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The robot metadata that holds for all of a mixture's parts. */
final class CommonRobot {
    private CommonRobot() {}

    /** It has a rate or a robot type only if every part has that one. Features go by the mixture's names. */
    static JsonNode of(List<Part> parts) {
        List<JsonNode> robots = parts.stream()
                .map(part -> part.version()
                        .samples()
                        .robot()
                        .orElseGet(() -> part.version().tables().get(0).robot()))
                .toList();
        if (robots.stream().allMatch(JsonNode::isMissingNode)) {
            return MissingNode.getInstance();
        }
        ObjectNode common = JsonNodeFactory.instance.objectNode();
        if (robots.get(0).isObject()) {
            common.setAll((ObjectNode) robots.get(0));
        }
        // One recording may write 30 and another 30.0.
        if (robots.stream()
                        .map(robot -> robot.path("fps").asDouble(0))
                        .distinct()
                        .count()
                > 1) {
            common.remove("fps");
        }
        if (robots.stream().map(robot -> robot.path("robot_type")).distinct().count() > 1) {
            common.remove("robot_type");
        }
        ObjectNode features = common.putObject("features");
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            JsonNode declared = robots.get(i).path("features");
            part.version().samples().fields().stream()
                    .filter(field -> declared.has(field.name()))
                    .forEach(field -> features.putIfAbsent(part.outer(field.name()), declared.get(field.name())));
        }
        return common;
    }
}
