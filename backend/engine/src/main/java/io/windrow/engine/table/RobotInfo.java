package io.windrow.engine.table;

import java.util.List;
import java.util.Map;
import org.apache.paimon.table.FileStoreTable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds LeRobot's {@code info.json} for a table: in Windrow's table option, or in pypaimon's companion tables. */
final class RobotInfo {
    private static final Logger LOG = LoggerFactory.getLogger(RobotInfo.class);
    private static final String FRAMES_SUFFIX = "_frames";
    private static final int MAX_ROWS = 10_000;

    private RobotInfo() {}

    /** A missing node when the table is no robot data. */
    static JsonNode of(Warehouse warehouse, TableName name, Map<String, String> options) {
        try {
            String own = options.get(Warehouse.ROBOT_OPTION);
            if (own != null) {
                return parse(own);
            }
            if (name.name().endsWith(FRAMES_SUFFIX)) {
                String base = name.name().substring(0, name.name().length() - FRAMES_SUFFIX.length());
                List<JsonNode> datasets = companion(warehouse, name, base + "_datasets", List.of("info"));
                if (!datasets.isEmpty()) {
                    return merge(datasets.stream()
                            .map(row -> parse(row.path("info").asString()))
                            .toList());
                }
            }
            ObjectNode info = JsonNodeFactory.instance.objectNode();
            for (JsonNode row : companion(warehouse, name, name.name() + "__info", List.of("key", "value"))) {
                info.set(row.path("key").asString(), parse(row.path("value").asString()));
            }
            return info.isEmpty() ? MissingNode.getInstance() : info;
        } catch (JacksonException e) {
            LOG.warn("The robot metadata of table {} is not JSON: {}", name, e.getOriginalMessage());
            return MissingNode.getInstance();
        }
    }

    /** One table can hold several recordings. It has all their features, and a rate or robot only if they agree. */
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

    private static List<JsonNode> companion(Warehouse warehouse, TableName of, String table, List<String> columns) {
        if (!TableName.isValid(of.database(), table)) {
            return List.of();
        }
        TableName name = new TableName(of.database(), table);
        boolean usable = warehouse
                .find(name, SnapshotRef.MAIN_BRANCH)
                .filter(found -> found.rowType().getFieldNames().containsAll(columns))
                .flatMap(FileStoreTable::latestSnapshot)
                .isPresent();
        if (!usable) {
            return List.of();
        }
        TableSnapshot snapshot = new Snapshots(warehouse).resolve(SnapshotChoice.latest(name));
        return TableInspector.rows(snapshot, Scan.of(columns), MAX_ROWS).stream()
                .<JsonNode>map(TableInspector.NumberedRow::values)
                .toList();
    }

    private static JsonNode parse(String json) {
        return JsonMapper.shared().readTree(json);
    }
}
