package io.windrow.engine.temporal.written;

import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.Range;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A {@code temporal} spec as it is written. Its normal form has the fields in the order of these components. */
@Doc(
        name = "TemporalSpec",
        value =
                "Kind `temporal`. A sample is an entity at a time, with inputs from the rows known then and labels from later ones.")
public record WrittenSpec(
        Map<String, TemporalTable> tables,
        Map<String, TemporalLink> links,
        TemporalEntity entity,
        TemporalAnchors anchors,
        @Nullable List<WrittenRows> require,

        @Doc("An ISO 8601 time, or seconds since 1970") @Nullable
        JsonNode dataEnd,

        @Nullable List<TemporalSplit> splits,
        @Nullable String split,
        @Nullable Map<String, TemporalValue> features,
        @Nullable Map<String, TemporalValue> labels,
        @Nullable Map<String, EventList> events,
        @Nullable EventTimeline timeline,
        @Nullable Map<String, WrittenNeighborhood> neighborhoods,
        @Nullable WrittenFit fit,
        @Nullable IndexTuning index,
        @Nullable Boolean materialize) {

    public record TemporalLink(String from, String column, String to) {}

    public record TemporalEntity(String table, @Nullable String availableFrom) {}

    public record TemporalSplit(
            String name,

            @Doc("An ISO 8601 time, or seconds since 1970") @Nullable
            JsonNode from,

            @Doc("An ISO 8601 time, or seconds since 1970") @Nullable
            JsonNode until) {}

    public record EventTimeline(
            List<String> events,
            @Nullable @Range(min = 1, published = false) Integer maxEvents,
            @Nullable Boolean pack) {}

    public record IndexTuning(
            @Nullable Build build,

            @Nullable @Range(min = 1, max = 4096, published = false)
            Integer shards,

            @Nullable @Range(min = 1, max = 8, published = false)
            Integer threads) {}

    public enum Build {
        IF_MISSING,
        NEVER
    }
}
