package io.windrow.engine.windows;

import io.windrow.engine.batch.Fill;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A spec's edits, by the bytes of each group's key.
 *
 * @param relabels each group's in order, so that a later one wins
 */
record Curation(
        SortedMap<byte[], JsonNode> exclusions,
        SortedMap<byte[], Stretch> trims,
        SortedMap<byte[], List<Relabel>> relabels) {
    /** Order values of a group, inclusive. */
    record Stretch(JsonNode group, long first, long last) {
        ObjectNode toJson(OrderKey order) {
            ObjectNode json = JsonNodeFactory.instance.objectNode().set("group", group);
            if (first != Long.MIN_VALUE) {
                json.set("first", order.spell(first));
            }
            return last == Long.MAX_VALUE ? json : json.set("last", order.spell(last));
        }
    }

    record Relabel(Stretch rows, String column, Fill value) {}

    /** The distinct values that relabels give a column. */
    List<Fill> labels(String column) {
        Map<JsonNode, Fill> labels = new LinkedHashMap<>();
        relabels.values().stream()
                .flatMap(List::stream)
                .filter(relabel -> relabel.column().equals(column))
                .forEach(relabel -> labels.putIfAbsent(relabel.value().json(), relabel.value()));
        return List.copyOf(labels.values());
    }

    /** The normal form, which has no reasons. */
    ObjectNode toJson(OrderKey order) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        exclusions
                .values()
                .forEach(group -> json.withArrayProperty("exclude").addObject().set("group", group));
        trims.values().forEach(trim -> json.withArrayProperty("trim").add(trim.toJson(order)));
        relabels.values().stream()
                .flatMap(List::stream)
                .forEach(relabel -> json.withArrayProperty("relabel")
                        .add(relabel.rows()
                                .toJson(order)
                                .put("column", relabel.column())
                                .set("value", relabel.value().json())));
        return json;
    }
}
