package io.windrow.engine.table;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.pypaimon.TextJoin;
import io.windrow.engine.table.read.ScanSplits;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.source.Split;
import org.apache.paimon.table.source.TableRead;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the stored rows of a scan. The row ids of different partitions can interleave, so Paimon's
 * splits are merged, and each is opened only when its first row is due. In a table without row ids, the splits are read
 * one after another.
 */
final class SplitCursor extends RowCursor {
    private final TableRead read;
    private final Scan scan;
    private final Filter.@Nullable Test test;
    private final int rowIdPosition;
    private final TextJoin join;
    private final Function<Exception, WindrowException> explain;
    private final PriorityQueue<SplitReader> waiting =
            new PriorityQueue<>(Comparator.comparingLong(reader -> reader.rowId));
    private final long plannedRows;
    private @Nullable SplitReader current;
    private long scannedRows;
    private Runnable heartbeat = () -> {};

    /** @param rowIdPosition where a row holds its id, or -1 to number the rows as they come */
    SplitCursor(
            TableRead read,
            List<Split> splits,
            Scan scan,
            Filter.@Nullable Test test,
            int rowIdPosition,
            TextJoin join,
            Function<Exception, WindrowException> explain) {
        this.read = read;
        this.scan = scan;
        this.test = test;
        this.rowIdPosition = rowIdPosition;
        this.join = join;
        this.explain = explain;
        for (int i = 0; i < splits.size(); i++) {
            // Without row ids, each split gets made-up ids far from the others', so the merge never interleaves them.
            Split split = splits.get(i);
            waiting.add(new SplitReader(split, rowIdPosition < 0 ? (long) i << 40 : firstRowId(split)));
        }
        this.plannedRows = ScanSplits.rowCount(splits);
    }

    private static long firstRowId(Split split) {
        return ScanSplits.unwrap(split).dataFiles().stream()
                .mapToLong(DataFileMeta::nonNullFirstRowId)
                .min()
                .orElse(0);
    }

    @Override
    public RowCursor reportingTo(Progress progress) {
        heartbeat = () -> {
            progress.checkCancelled();
            progress.report(Math.min(scannedRows, plannedRows), plannedRows, "rows");
        };
        return this;
    }

    @Override
    public boolean next() {
        try {
            while (advance()) {
                long rowId = rowId();
                if (rowId > scan.lastRowId()) {
                    return false;
                }
                if (rowId >= scan.firstRowId() && (test == null || test.on(row()) == Filter.Truth.TRUE)) {
                    return true;
                }
            }
            heartbeat.run();
            return false;
        } catch (IOException | RuntimeException e) {
            throw explain.apply(e);
        }
    }

    @Override
    public InternalRow row() {
        return Objects.requireNonNull(Objects.requireNonNull(current).row);
    }

    @Override
    public long rowId() {
        return Objects.requireNonNull(current).rowId;
    }

    private boolean advance() throws IOException {
        if (current != null && !current.advance()) {
            current = null;
        }
        while (!waiting.isEmpty() && (current == null || waiting.element().rowId < current.rowId)) {
            if (current != null) {
                waiting.add(current);
            }
            current = waiting.remove();
            if (current.row == null && !current.advance()) {
                current = null;
            }
        }
        scannedRows++;
        return current != null;
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
        }
        waiting.forEach(SplitReader::close);
    }

    private final class SplitReader {
        private final Split split;
        private @Nullable RecordReader<InternalRow> reader;
        private RecordReader.@Nullable RecordIterator<InternalRow> batch;
        private @Nullable InternalRow row;
        /** The current row's id. Until the split is opened, it is the lowest id that the split can hold. */
        private long rowId;

        SplitReader(Split split, long firstRowId) {
            this.split = split;
            this.rowId = firstRowId;
        }

        boolean advance() throws IOException {
            if (reader == null) {
                reader = read.createReader(split);
            }
            InternalRow next = batch == null ? null : batch.next();
            while (next == null) {
                if (batch != null) {
                    batch.releaseBatch();
                }
                heartbeat.run();
                batch = reader.readBatch();
                if (batch == null) {
                    close();
                    return false;
                }
                next = batch.next();
            }
            long nextId = rowIdPosition < 0 ? rowId + 1 : next.getLong(rowIdPosition);
            if (nextId < rowId) {
                throw new IllegalStateException("Paimon gave row %d after row %d".formatted(nextId, rowId));
            }
            row = join.apply(next);
            rowId = nextId;
            return true;
        }

        void close() {
            RecordReader<InternalRow> open = reader;
            reader = null;
            org.apache.paimon.utils.IOUtils.closeQuietly(open);
        }
    }
}
