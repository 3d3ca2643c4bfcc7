package io.windrow.engine.sequences;

import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.Splits;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.tokens.Tokenizers;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A valid {@code sequences} spec.
 *
 * @param lengths the outputs whose lengths add up to a sample's
 * @param casts those that a pin works out, only to see that it can
 * @param json the normal form. Stored fingerprints cover it, so a field added later is left out at its default.
 */
record SequencesSpec(
        Query query,
        Inputs inputs,
        RowLimits limits,
        @Nullable Splits splits,
        List<RowFilter> filters,
        @Nullable Chunking chunking,
        List<Output> outputs,
        List<Output> lengths,
        List<Output> casts,
        boolean trace,
        ObjectNode json) {
    static final List<Column> TRACE = List.of(
            Column.of("_row_id", DataTypes.BIGINT()),
            Column.of("_file", DataTypes.STRING()),
            Column.of("_row_group", DataTypes.INT()),
            Column.of("_piece", DataTypes.INT()));
    private static final List<String> FIELDS = List.of(
            "query",
            "columns",
            "limits",
            "splits",
            "split",
            "tokenize",
            "filters",
            "chunk",
            "concat",
            "part_lengths",
            "rename",
            "dataset_name",
            "trace",
            "length_columns");

    static SpecNode root(JsonNode json) {
        SpecNode spec = SpecNode.root(json);
        spec.allowOnly(FIELDS);
        return spec;
    }

    /** Lists every fault at once. */
    static SequencesSpec read(JsonNode given, TableSnapshot table, Tokenizers tokenizers) {
        SpecNode spec = root(given);
        Query query = Query.read(spec.field("query"), table);
        Inputs inputs = new Inputs(table);
        List<String> served = !spec.field("columns").isPresent()
                ? List.copyOf(inputs.names())
                : inputs.several(spec.field("columns"), any -> true, "a column that is no video").stream()
                        .map(Column::name)
                        .toList();
        RowLimits limits = RowLimits.read(spec.field("limits"));
        if (spec.field("splits").field("ranges").isPresent()) {
            spec.field("splits").field("ranges").reject("needs the order of a windows dataset. Use fractions.");
            spec.check();
        }
        Splits splits = Splits.read(spec.field("splits"), spec.field("split"), spec);
        if (spec.field("tokenize").isPresent()) {
            inputs.tokenize(spec.field("tokenize"), tokenizers);
        }
        List<RowFilter> filters = spec.field("filters").items().stream()
                .map(item -> RowFilter.read(item, inputs))
                .filter(Objects::nonNull)
                .toList();
        Chunking chunking = Chunking.read(spec.field("chunk"), inputs);

        ObjectNode json = JsonNodeFactory.instance.objectNode().set("query", query.toJson());
        served.forEach(json.putArray("columns")::add);
        limits.addTo(json);
        if (splits != null) {
            splits.addTo(json);
        }
        inputs.addTo(json);
        filters.forEach(filter -> json.withArrayProperty("filters").add(filter.json()));
        if (chunking != null) {
            json.set("chunk", chunking.toJson());
        }

        OutputsReader outputs =
                new OutputsReader(spec, json, inputs, chunking == null ? UnaryOperator.identity() : chunking::apply);
        List<Output> all = outputs.read(served);
        List<Output> lengths = outputs.lengthColumns(all);
        spec.check();
        return new SequencesSpec(
                query,
                inputs,
                limits,
                splits,
                filters,
                chunking,
                all,
                lengths,
                outputs.casts(),
                json.has("trace"),
                json);
    }

    /** The inputs that decide which samples there are, and how long. */
    List<String> indexedColumns() {
        return Stream.of(
                        filters.stream().flatMap(filter -> filter.columns().stream()),
                        Stream.ofNullable(chunking).flatMap(each -> each.reads().stream()),
                        Stream.concat(lengths.stream(), casts.stream()).flatMap(output -> output.reads().stream()),
                        inputs.cachedTokens().stream())
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }
}
