package io.windrow.engine.sequences;

import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.spec.Splits;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.tokens.Tokenizers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A {@code sequences} spec that has been checked against its table.
 *
 * @param lengths the outputs whose lengths add up to a sample's
 * @param casts the outputs that a pin computes only to check that every value fits its type
 * @param json the normal form. Stored fingerprints cover it, so a field added later is left out at its default.
 */
record CheckedSpec(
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
    /** Throws every fault at once. */
    static CheckedSpec check(SequencesSpec written, SpecNode at, TableSnapshot table, Tokenizers tokenizers) {
        Query query = Query.check(written.query(), at.field("query"), table);
        Inputs inputs = new Inputs(table);
        List<String> served = written.columns() == null
                ? List.copyOf(inputs.names())
                : inputs.several(written.columns(), at.field("columns"), any -> true, "a column that is no video");
        RowLimits limits = Objects.requireNonNullElse(written.limits(), RowLimits.NONE);
        limits.check(at.field("limits"));
        if (written.splits() != null && written.splits().ranges() != null) {
            at.field("splits")
                    .field("ranges")
                    .rejectInstead(null, "needs the order of a windows dataset. Use fractions.");
            at.check();
        }
        Splits splits = Splits.check(written.splits(), written.split(), at);
        SequencesSpec.Tokenize tokenize = written.tokenize() == null
                ? null
                : inputs.tokenize(written.tokenize(), at.field("tokenize"), tokenizers);
        List<RowFilter> filters = new ArrayList<>();
        at.field("filters")
                .forEach(
                        written.filters(),
                        (filter, place) ->
                                RowFilter.check(filter, place, inputs).ifPresent(filters::add));
        Chunking chunking = written.chunk() == null ? null : Chunking.check(written.chunk(), at.field("chunk"), inputs);
        OutputsReader reader =
                new OutputsReader(written, at, inputs, chunking == null ? UnaryOperator.identity() : chunking::apply);
        List<Output> outputs = reader.read(served);
        List<Output> lengths = reader.lengthColumns(outputs);
        at.check();

        boolean trace = Boolean.TRUE.equals(written.trace());
        ObjectNode json = SpecRecords.write(new SequencesSpec(
                query.normalForm(),
                served,
                limits.equals(RowLimits.NONE) ? null : limits,
                splits == null ? null : splits.normalForm(),
                written.split(),
                tokenize,
                SpecRecords.unlessEmpty(SpecRecords.orEmpty(written.filters())),
                chunking == null ? null : chunking.normalForm(),
                SpecRecords.unlessEmpty(reader.normalConcat()),
                Boolean.TRUE.equals(written.partLengths()) ? true : null,
                SpecRecords.unlessEmpty(reader.renames()),
                reader.datasetName(),
                trace ? true : null,
                SpecRecords.unlessEmpty(lengths.stream().map(Output::name).toList())));
        if (json.get("limits") instanceof ObjectNode counts) {
            // SpecRecords writes a number beyond 2^53 as text, but released fingerprints have limits as numbers.
            counts.properties()
                    .forEach(count -> count.setValue(
                            count.getValue().isString()
                                    ? counts.numberNode(count.getValue().asLong())
                                    : count.getValue()));
        }
        return new CheckedSpec(
                query, inputs, limits, splits, filters, chunking, outputs, lengths, reader.casts(), trace, json);
    }

    /** The input columns that decide which samples there are and how long each is. */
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
