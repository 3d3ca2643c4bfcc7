package io.windrow.engine.sequences;

import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.Range;
import io.windrow.engine.spec.SplitsSpec;
import io.windrow.engine.spec.TableQuery;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A {@code sequences} spec as it is written. Fingerprints depend on the order of the components, here and in its parts. */
@Doc("Kind `sequences`. A sample is one row, or a piece of one. The steps apply in the order of these fields.")
public record SequencesSpec(
        TableQuery query,
        @Doc("By default all") @Nullable List<String> columns,
        @Nullable RowLimits limits,
        @Nullable SplitsSpec splits,
        @Doc("The one split to keep") @Nullable String split,
        @Nullable Tokenize tokenize,
        @Nullable List<Condition> filters,
        @Nullable Chunk chunk,
        @Doc("Column to its parts") @Nullable Map<String, List<ConcatPart>> concat,
        @Nullable Boolean partLengths,
        @Nullable Map<String, @Nullable String> rename,
        @Nullable String datasetName,
        @Nullable Boolean trace,

        @Doc("The outputs whose lengths add up to a sample's") @Nullable
        List<String> lengthColumns) {

    public record Tokenize(
            @Doc("bytes, the source of a tokenizer.json, or the reference of a stored one")
            String tokenizer,

            List<String> columns,
            @Nullable Boolean addSpecialTokens) {}

    @Doc(name = "RowFilter")
    public record Condition(
            Check type,
            @Doc("For same_length") @Nullable List<String> columns,
            @Nullable String column,
            @Nullable Double min,
            @Nullable Double max) {}

    public enum Check {
        SAME_LENGTH,
        ELEMENT_BYTES,
        ELEMENT_RANGE
    }

    public record Chunk(
            @Range(min = 1) int maxLength,
            List<String> columns,
            @Nullable String blockLengths,
            @Nullable List<String> blockColumns) {}

    @Doc("A column or a constant list.")
    public record ConcatPart(
            @Nullable String column, @Nullable List<JsonNode> value) {}
}
