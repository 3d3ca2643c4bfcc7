package io.windrow.engine.spec;

import io.windrow.engine.value.ValueWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The {@code splits} of a spec, as they are written. */
@Doc(name = "Splits", value = "By groups, with fractions, or by time, with ranges.")
public record SplitsSpec(
        @Nullable @Range(min = -ValueWriter.MAX_SAFE_INTEGER, max = ValueWriter.MAX_SAFE_INTEGER)
        Long seed,

        @Nullable Map<String, Double> fractions,
        @Nullable Map<String, SplitRange> ranges) {

    public record SplitRange(
            @Doc("The first order value; a time with freq") @Nullable
            JsonNode from,

            @Doc("The first that is left out") @Nullable JsonNode until) {}
}
