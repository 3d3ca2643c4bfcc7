package io.windrow.engine.version;

import io.windrow.engine.kind.Lengths;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.order.Weights;
import io.windrow.engine.table.SnapshotRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Everything that decides a version's samples. With the warehouse it is enough to serve them.
 *
 * @param format of this record's JSON
 * @param rules the version of the kind's rules
 * @param spec in normal form
 * @param facts what the pin learnt from the data, such as frame sizes
 */
public record Manifest(
        int format,
        String kind,
        int rules,
        JsonNode spec,
        List<SnapshotRef> sources,
        long numSamples,
        String indexDigest,
        JsonNode facts,
        List<OutputField> columns,
        String fingerprint) {
    static final int FORMAT = 1;

    static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(tools.jackson.databind.PropertyNamingStrategies.SNAKE_CASE)
            .enable(tools.jackson.databind.DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    public static Manifest fromJson(String json) {
        return JSON.readValue(json, Manifest.class);
    }

    /** Each split's number of samples, or null without splits. */
    public @Nullable Map<String, Long> splits() {
        Map<String, Long> counts = new LinkedHashMap<>();
        facts.path(SampleSet.SPLITS).forEachEntry((name, count) -> counts.put(name, count.asLong()));
        return counts.isEmpty() ? null : counts;
    }

    /** The rows that each filter dropped, or null for a kind without filters. */
    public @Nullable List<Long> dropped() {
        return facts.has(SampleSet.DROPPED)
                ? facts.get(SampleSet.DROPPED)
                        .valueStream()
                        .map(JsonNode::asLong)
                        .toList()
                : null;
    }

    public @Nullable JsonNode report() {
        return facts.get(SampleSet.REPORT);
    }

    public @Nullable Lengths lengths() {
        return facts.has(SampleSet.LENGTHS) ? Lengths.fromJson(facts.get(SampleSet.LENGTHS)) : null;
    }

    /** How runs draw the version's parts, or null if they simply shuffle its samples. */
    public @Nullable Weights weights() {
        return facts.has(Weights.FACT) ? Weights.fromJson(facts.get(Weights.FACT)) : null;
    }

    public String toJson() {
        return JSON.writeValueAsString(this);
    }
}
