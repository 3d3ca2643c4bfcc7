package io.windrow.engine.quality;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** What a quality pass found, and what it measured in each group. */
public record QualityReport(Thresholds thresholds, List<Finding> findings, List<GroupMeasures> groups) {
    /** The numbers measured in one group. A measure of a column is named {@code measure:column}. */
    public record GroupMeasures(JsonNode group, Map<String, Double> measures) {
        void put(String name, double value) {
            if (Double.isFinite(value)) {
                measures.put(name, value);
            }
        }
    }
}
