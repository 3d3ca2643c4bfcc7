package io.windrow.engine.sequences;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.RowStream;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Origins;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Texts;
import io.windrow.engine.value.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.LongToIntFunction;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericRow;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The samples of a {@code sequences} version. */
final class SequenceSamples implements SampleSet {
    private final CheckedSpec spec;
    private final SequenceIndex index;
    private final TreeMap<Long, Origins.Stretch> origins = new TreeMap<>();

    private final ColumnCache cache;
    private final List<Column> columns;

    SequenceSamples(CheckedSpec spec, SequenceIndex index, List<Origins.Stretch> origins, ColumnCache cache) {
        this.spec = spec;
        this.index = index;

        this.cache = cache;
        origins.forEach(stretch -> this.origins.put(stretch.firstRowId(), stretch));
        this.columns = Stream.concat(
                        spec.outputs().stream().map(Output::column),
                        spec.trace() ? CheckedSpec.TRACE.stream() : Stream.empty())
                .toList();
    }

    @Override
    public long count() {
        return index.count();
    }

    String digest() {
        return Digest.of(index.summary().digest(), JsonMapper.shared().writeValueAsString(origins.values()));
    }

    @Override
    public List<OutputField> fields() {
        return columns.stream()
                .map(column -> new OutputField(
                        column.name(), "value", Types.describe(column.type()), column.dimensions(), null, null))
                .toList();
    }

    @Override
    public Optional<LongToIntFunction> lengths() {
        return spec.lengths().isEmpty() ? Optional.empty() : Optional.of(index::length);
    }

    @Override
    public List<OutputColumn> read(long[] indices) {
        long[] rowIds = Arrays.stream(indices).map(index::rowId).toArray();
        IntFunction<Inputs.Row> rows = spec.inputs().of(rowIds, cache);
        List<OutputColumn> plan = new ArrayList<>();
        for (Output output : spec.outputs()) {
            plan.add(
                    output.isStored()
                            ? new OutputColumn.Stored(
                                    output.name(),
                                    ColumnRead.plain(
                                            spec.query().table(),
                                            spec.inputs().column(output.reads().get(0))),
                                    OutputColumn.Stored.NO_AXIS,
                                    rowIds)
                            : new OutputColumn.Computed(
                                    output.column(),
                                    row -> output.value().of(rows.apply(row), index.piece(indices[row]))));
        }
        for (Column traced : columns.subList(plan.size(), columns.size())) {
            plan.add(new OutputColumn.Computed(
                    traced, row -> trace(indices[row]).get(CheckedSpec.TRACE.indexOf(traced))));
        }
        return plan;
    }

    private List<Object> trace(long sample) {
        Origins.Stretch origin =
                Objects.requireNonNull(origins.floorEntry(index.rowId(sample))).getValue();
        return List.of(
                index.rowId(sample),
                Texts.stored(origin.file()),
                origin.rowGroup(),
                index.piece(sample).number());
    }

    @Override
    public List<OutputColumn> keys(long[] indices) {
        return List.of(new OutputColumn.Computed(CheckedSpec.TRACE.get(0), row -> index.rowId(indices[row])));
    }

    /** Reads the table straight through, which is faster than the cache and leaves it alone. */
    @Override
    public Optional<RowStream> scan() {
        List<String> scanned = spec.inputs()
                .scanned(spec.outputs().stream()
                        .flatMap(output -> output.reads().stream())
                        .toList());
        Scan scan =
                Scan.of(scanned).where(spec.query().where()).rowIds(0, count() == 0 ? -1 : index.rowId(count() - 1));
        RowCursor cursor = spec.query().table().scan(scan);
        Inputs.Row current = spec.inputs().of(cursor, scanned, cache);
        Map<String, @Nullable Object> known = new HashMap<>();
        Inputs.Row row = name -> known.computeIfAbsent(name, current::get);
        return Optional.of(new RowStream() {
            private long sample;
            private long rowId = -1;

            @Override
            public List<Column> columns() {
                return columns;
            }

            @Override
            public @Nullable GenericRow next() {
                if (sample == count()) {
                    return null;
                }
                while (rowId != index.rowId(sample)) {
                    if (!cursor.next()) {
                        throw new WindrowException(
                                ErrorCode.SOURCE_CHANGED,
                                "Row %d of table '%s' is gone. Restore the table, or pin the dataset again."
                                        .formatted(
                                                index.rowId(sample),
                                                spec.query().table().source().table()));
                    }
                    rowId = cursor.rowId();
                    known.clear();
                }
                GenericRow values = new GenericRow(columns.size());
                Chunking.Piece piece = index.piece(sample);
                int outputs = spec.outputs().size();
                for (int i = 0; i < columns.size(); i++) {
                    values.setField(
                            i,
                            i < outputs
                                    ? spec.outputs().get(i).value().of(row, piece)
                                    : trace(sample).get(i - outputs));
                }
                sample++;
                return values;
            }

            @Override
            public void close() {
                cursor.close();
            }
        });
    }
}
