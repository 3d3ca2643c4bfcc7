package io.windrow.engine.temporal.written;

import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.OneOrMany;
import io.windrow.engine.spec.Range;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One entry of {@code neighborhoods}.
 *
 * @param hops each is an object from steps to fan-outs, or a list of such objects; a fan-out of -1 takes every row
 * @param fields the values of the nodes, by table
 */
@Doc(name = "Neighborhood")
public record WrittenNeighborhood(
        @Doc("Each maps steps to fan-outs")
        List<@OneOrMany(published = OneOrMany.Form.ONE) List<Map<String, @Range(min = -1) Integer>>> hops,

        @Doc("Two durations from the anchor time that timed neighbours lie between; the first may be null") @Nullable
        List<JsonNode> window,

        @Nullable Strategy strategy,
        @Nullable Long seed,
        @Nullable Map<String, Map<String, TemporalValue>> fields) {

    public enum Strategy {
        LATEST,
        UNIFORM
    }
}
