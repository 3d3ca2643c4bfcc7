package io.windrow.engine.temporal.written;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.windrow.engine.spec.Doc;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A feature, a label or a field as it is written. Which components are set decides what sort of value it is. */
@Doc("A column, const, age, agg or op; a label is an agg, a row or supplied.")
public record TemporalValue(
        @Nullable String column,
        @Nullable Boolean list,
        @Nullable String encode,
        @Doc("A constant") @JsonProperty("const") @Nullable JsonNode constant,
        @Nullable String age,
        @Nullable String agg,
        @Nullable WrittenRows rows,
        @Nullable List<Regrouping> groupBy,
        @Nullable List<JsonNode> compare,
        @Nullable String op,
        @Nullable List<String> args,
        @Nullable List<MapCase> cases,
        @Nullable String unknown,
        @Doc("A constant") @Nullable JsonNode fallback,
        @Nullable String type,
        @Nullable String row,
        @Nullable Map<String, TemporalValue> fields,
        @Nullable String supplied) {

    public record Regrouping(
            @Nullable List<String> keys, @Nullable Map<String, TemporalValue> values) {}

    public record MapCase(
            List<JsonNode> in, @Doc("A constant") @Nullable JsonNode to) {}
}
