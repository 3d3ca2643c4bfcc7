package io.windrow.engine.version;

import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.Lengths;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.order.Weights;
import io.windrow.engine.table.SnapshotRef;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Everything that decides a version's samples. With the warehouse it is enough to serve them.
 *
 * @param format the version of this record's JSON layout
 * @param rules the version of the kind's rules
 * @param spec in normal form
 * @param facts the stored form of {@link Facts}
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

    /** The facts as a record. */
    public Facts learnt() {
        return Facts.fromJson(facts);
    }

    public @Nullable Map<String, Long> splits() {
        return learnt().splits();
    }

    public @Nullable List<Long> dropped() {
        return learnt().dropped();
    }

    public @Nullable JsonNode report() {
        return learnt().report();
    }

    public @Nullable Lengths lengths() {
        return learnt().lengths();
    }

    /** How runs draw the version's parts, or null if they simply shuffle its samples. */
    public @Nullable Weights weights() {
        return learnt().weights();
    }

    public String toJson() {
        return JSON.writeValueAsString(this);
    }
}
