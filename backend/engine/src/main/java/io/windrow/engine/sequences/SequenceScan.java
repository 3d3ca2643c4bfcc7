package io.windrow.engine.sequences;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.Splits;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a query's rows once, and writes the index of their samples. */
final class SequenceScan {
    private final CheckedSpec spec;
    private final SequenceIndex.Writer index;
    private final long[] dropped;
    private final Map<String, Long> splitSizes = new TreeMap<>();

    SequenceScan(CheckedSpec spec, OutputStream out) {
        this.spec = spec;
        this.index = new SequenceIndex.Writer(out, spec.chunking() != null);
        this.dropped = new long[spec.filters().size()];
        if (spec.splits() != null) {
            spec.splits().fractions().keySet().forEach(name -> splitSizes.put(name, 0L));
        }
    }

    void run(long lastRowId, ColumnCache cache, Progress progress) throws IOException {
        Query query = spec.query();
        List<String> scanned = spec.inputs().scanned(spec.indexedColumns());
        long left = Math.min(
                Objects.requireNonNullElse(query.limit(), Long.MAX_VALUE),
                Objects.requireNonNullElse(spec.limits().rows(), Long.MAX_VALUE));
        try (RowCursor cursor = query.table()
                .scan(Scan.of(scanned).where(query.where()).rowIds(0, lastRowId))
                .reportingTo(progress)) {
            Inputs.Row current = spec.inputs().of(cursor, scanned, cache);
            Map<String, @Nullable Object> known = new HashMap<>();
            for (; left > 0 && cursor.next(); left--) {
                progress.checkCancelled();
                known.clear();
                // Reading the tokens now stores them in the cache, so batches need not tokenize.
                spec.inputs().cachedTokens().forEach(name -> known.put(name, current.get(name)));
                add(cursor.rowId(), name -> known.computeIfAbsent(name, current::get));
            }
        }
        index.finish(Arrays.stream(dropped).boxed().toList(), spec.splits() == null ? null : splitSizes);
    }

    private void add(long rowId, Inputs.Row row) throws IOException {
        Splits splits = spec.splits();
        String split = splits == null
                ? ""
                : splits.of(ByteBuffer.allocate(Long.BYTES).putLong(rowId).array());
        boolean isKept =
                splits == null || splits.kept() == null || splits.kept().equals(split);
        for (int filter = 0; filter < dropped.length; filter++) {
            if (!spec.filters().get(filter).passes().test(row)) {
                dropped[filter] += isKept ? 1 : 0;
                return;
            }
        }
        try {
            List<Chunking.Piece> pieces = spec.chunking() == null
                    ? List.of(Chunking.Piece.WHOLE)
                    : spec.chunking().cut(row);
            splitSizes.merge(split, (long) pieces.size(), Long::sum);
            for (Chunking.Piece piece : isKept ? pieces : List.<Chunking.Piece>of()) {
                spec.casts().forEach(output -> output.value().of(row, piece));
                index.add(
                        rowId,
                        spec.lengths().stream()
                                .mapToInt(output -> output.length().applyAsInt(row, piece))
                                .sum(),
                        piece);
            }
        } catch (IllegalArgumentException e) {
            throw new WindrowException(
                    ErrorCode.INVALID_DATA,
                    "In row %d of table '%s', %s. Mend the row, or leave it out with a filter or query.where."
                            .formatted(rowId, spec.query().table().source().table(), e.getMessage()),
                    e);
        }
    }
}
