package io.windrow.engine.kind;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.windrow.engine.order.Weights;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a pin learnt from the data and its manifest keeps. The API shows the shared facts, each of which is null where it does
 * not apply. A kind keeps whatever else it needs as a record of its own, through {@link #withOwn}.
 *
 * @param splits each split's number of samples
 * @param dropped how many rows each filter dropped
 * @param report what the data could not give, in the kind's own terms
 * @param uses the ids of the versions that this one is made of, which cannot be deleted before it
 * @param weights how runs draw the samples, if they do not simply shuffle them
 * @param alignment for rows that are aligned from streams, how well each column fits
 */
public record Facts(
        @Nullable Map<String, Long> splits,
        @Nullable List<Long> dropped,
        @Nullable Lengths lengths,
        @Nullable JsonNode report,
        @Nullable List<String> uses,
        @Nullable Weights weights,
        @Nullable Map<String, ColumnAlignment> alignment,
        @JsonAnySetter @JsonAnyGetter Map<String, JsonNode> own) {

    public static final Facts NONE = new Facts(null, null, null, null, null, null, null, Map.of());

    private static final JsonMapper JSON = JsonMapper.builder()
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    public static Facts fromJson(JsonNode json) {
        return JSON.treeToValue(json, Facts.class);
    }

    public JsonNode toJson() {
        return JSON.valueToTree(this);
    }

    public Facts withSplits(@Nullable Map<String, Long> counts) {
        return new Facts(counts, dropped, lengths, report, uses, weights, alignment, own);
    }

    public Facts withDropped(List<Long> counts) {
        return new Facts(splits, counts, lengths, report, uses, weights, alignment, own);
    }

    public Facts withLengths(@Nullable Lengths measured) {
        return new Facts(splits, dropped, measured, report, uses, weights, alignment, own);
    }

    public Facts withReport(Record found) {
        return new Facts(splits, dropped, lengths, JSON.valueToTree(found), uses, weights, alignment, own);
    }

    public Facts withParts(List<String> versions, @Nullable Weights drawn) {
        return new Facts(splits, dropped, lengths, report, versions, drawn, alignment, own);
    }

    public Facts withAlignment(@Nullable Map<String, ColumnAlignment> columns) {
        return new Facts(splits, dropped, lengths, report, uses, weights, columns, own);
    }

    /** The record's components are stored beside the shared facts, so their names must differ from those. */
    public Facts withOwn(Record facts) {
        Map<String, JsonNode> members = new LinkedHashMap<>();
        JSON.<JsonNode>valueToTree(facts).forEachEntry(members::put);
        return new Facts(splits, dropped, lengths, report, uses, weights, alignment, members);
    }

    public <T extends Record> T own(Class<T> type) {
        return JSON.treeToValue(JSON.createObjectNode().setAll(own), type);
    }
}
