package io.windrow.engine.table.pypaimon;

import io.windrow.engine.table.Warehouse;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds LeRobot's {@code info.json} for a table: in Windrow's table option, or in pypaimon's companion tables. */
public final class RobotInfo {
    private static final Logger LOG = LoggerFactory.getLogger(RobotInfo.class);

    private RobotInfo() {}

    /** The metadata as JSON, or a missing node if the table holds no robot data. */
    public static JsonNode of(Companions companions) {
        try {
            String own = companions.options().get(Warehouse.ROBOT_OPTION);
            if (own != null) {
                return parse(own);
            }

            List<JsonNode> datasets = rows(companions, Companions.DATASETS, "info");
            if (!datasets.isEmpty()) {
                return merge(datasets.stream()
                        .map(row -> parse(row.path("info").asString()))
                        .toList());
            }
            ObjectNode info = JsonNodeFactory.instance.objectNode();
            for (JsonNode row : rows(companions, "info", "key", "value")) {
                info.set(row.path("key").asString(), parse(row.path("value").asString()));
            }
            return info.isEmpty() ? MissingNode.getInstance() : info;
        } catch (JacksonException e) {
            LOG.warn("The robot metadata of table {} is not JSON: {}", companions.frames(), e.getOriginalMessage());
            return MissingNode.getInstance();
        }
    }

    /**
     * Merges the metadata of several recordings in one table. The result has all their features, and a rate or robot
     * type only if they agree.
     */
    private static JsonNode merge(List<JsonNode> infos) {
        ObjectNode merged = JsonNodeFactory.instance.objectNode();
        for (String field : List.of("fps", "robot_type")) {
            if (infos.stream().map(info -> info.path(field)).distinct().count() == 1) {
                merged.set(field, infos.get(0).get(field));
            }
        }
        ObjectNode features = merged.putObject("features");
        infos.forEach(info -> info.path("features").forEachEntry(features::putIfAbsent));
        return merged;
    }

    private static List<JsonNode> rows(Companions companions, String kind, String... columns) {
        return companions
                .find(kind)
                .map(table -> Companions.rows(table, List.of(columns)))
                .orElse(List.of());
    }

    private static JsonNode parse(String json) {
        return JsonMapper.shared().readTree(json);
    }
}
