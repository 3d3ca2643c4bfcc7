package io.windrow.engine.temporal.written;

import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.Range;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A spec's {@code fit}. */
@Doc(name = "Fit")
public record WrittenFit(
        @Doc("An ISO 8601 time, or seconds since 1970") @Nullable
        JsonNode cutoff,

        @Doc("Table to its columns") @Nullable Map<String, List<String>> columns,
        @Nullable Scope scope,
        @Nullable FitTokenizer tokenizer) {

    public enum Scope {
        ALL,
        SAMPLED
    }

    public record FitTokenizer(
            @Doc("Table to its columns") Map<String, List<String>> columns,

            @Nullable @Range(min = 3, max = 1 << 18, published = false)
            Integer vocabSize,

            @Nullable @Range(min = 1, published = false) Integer minFrequency) {}
}
