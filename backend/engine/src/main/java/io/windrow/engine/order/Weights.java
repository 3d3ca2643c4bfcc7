package io.windrow.engine.order;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The weights by which runs draw from a version's parts. Runs store it as JSON.
 *
 * @param sizes each part's number of samples; their indices follow one another
 */
public record Weights(long epochSize, List<Long> sizes, List<Double> weights) {

    public static Weights fromJson(JsonNode json) {
        return JsonMapper.shared().treeToValue(json, Weights.class);
    }

    public JsonNode toJson() {
        return JsonMapper.shared().valueToTree(this);
    }
}
