package io.windrow.engine.cache;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Parallel;
import io.windrow.engine.job.Progress;
import io.windrow.engine.job.Retries;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Random access to a column by row id. Parquet is slow at that, so each chunk of rows is read from
 * Paimon once into a flat file: the cells, then where each ends.
 */
public final class ColumnCache {
    /** Part of every key. Raise it when the layout of a chunk or a cell changes. */
    private static final int FORMAT = 1;

    private static final int CHUNK_BYTES = 2 << 20;
    private static final int MAX_CHUNK_ROWS = 1 << 16;
    private static final int CHUNKS_AT_ONCE = 16;
    private static final int MOST_CHUNKS_HELD = 4096;
    // Values grow by about this much when they are decompressed.
    private static final int EXPANSION = 4;

    private final CacheFolder folder;
    private final ExecutorService loaders;
    private final LongAdder rowsRead = new LongAdder();
    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();

    /**
     * A column that is worked out from a stored one, and kept in its place.
     *
     * @param key equal for equal changes
     * @param change gets each value that is not null
     */
    public record Derivation(String key, Column result, UnaryOperator<Object> change) {}

    public ColumnCache(CacheFolder folder, ExecutorService loaders) {
        this.folder = folder;
        this.loaders = loaders;
    }

    /** How many cells have been read from Paimon. */
    public long rowsRead() {
        return rowsRead.sum();
    }

    /** How many chunks were asked for and at hand. */
    public long hits() {
        return hits.sum();
    }

    public long misses() {
        return misses.sum();
    }

    /** The cells of some rows. Negative ids are passed over. */
    public LongFunction<ByteBuffer> open(TableSnapshot table, Column column, long[] rowIds) {
        return open(table, column, null, rowIds);
    }

    /** The cells of rows that are asked for in rising order. The next few chunks are read side by side. */
    public LongFunction<ByteBuffer> inOrder(TableSnapshot table, Column column, @Nullable Derivation derivation) {
        long chunkRows = chunkRows(table, column);
        int ahead = Runtime.getRuntime().availableProcessors();
        return new LongFunction<>() {
            private @Nullable LongFunction<ByteBuffer> cells;
            private long end;

            @Override
            public ByteBuffer apply(long rowId) {
                if (cells == null || rowId >= end) {
                    cells = open(
                            table,
                            column,
                            derivation,
                            LongStream.range(0, ahead)
                                    .map(i -> rowId + i * chunkRows)
                                    .toArray());
                    end = (rowId / chunkRows + ahead) * chunkRows;
                }
                return cells.apply(rowId);
            }
        };
    }

    public LongFunction<ByteBuffer> open(
            TableSnapshot table, Column column, @Nullable Derivation derivation, long[] rowIds) {
        int chunkRows = chunkRows(table, column);
        String prefix = "column-"
                + Digest.of(
                        FORMAT,
                        table.source().identity(),
                        column.name(),
                        chunkRows,
                        derivation == null ? "" : derivation.key())
                + "-";
        Long2ObjectOpenHashMap<ByteBuffer> chunks = new Long2ObjectOpenHashMap<>();
        Map<Long, Callable<ByteBuffer>> missing = new TreeMap<>();
        for (long rowId : rowIds) {
            long chunk = rowId / chunkRows;
            if (rowId >= 0 && !chunks.containsKey(chunk)) {
                ByteBuffer ready = folder.peek(prefix + chunk);
                chunks.put(chunk, ready);
                if (ready == null) {
                    Supplier<ByteBuffer> reader = () ->
                            Retries.ofReading(() -> read(table, column, derivation, chunk * chunkRows, chunkRows));
                    missing.put(chunk, () -> folder.get(prefix + chunk, reader));
                }
            }
        }
        hits.add((long) chunks.size() - missing.size());
        misses.add(missing.size());
        Iterator<ByteBuffer> loaded = Parallel.run(loaders, missing.values()).iterator();
        missing.keySet().forEach(chunk -> chunks.put(chunk.longValue(), loaded.next()));
        return rowId -> {
            ByteBuffer chunk = chunks.get(rowId / chunkRows);
            int entry = chunk.limit() - (chunkRows - (int) (rowId % chunkRows)) * Integer.BYTES;
            int start = chunk.getInt(entry - Integer.BYTES);
            int end = chunk.getInt(entry);
            if (start == end) {
                throw new WindrowException(
                        ErrorCode.SOURCE_CHANGED,
                        "Row %d of table '%s' is gone from snapshot %d. Restore the table, or pin the dataset again."
                                .formatted(
                                        rowId,
                                        table.source().table(),
                                        table.source().snapshot()));
            }
            return chunk.slice(start, end - start).order(ByteOrder.LITTLE_ENDIAN);
        };
    }

    /** Brings the chunks that hold some rows into the cache. */
    public void load(
            TableSnapshot table, Column column, @Nullable Derivation derivation, LongStream rowIds, Progress progress) {
        long chunkRows = chunkRows(table, column);
        BitSet chunks = new BitSet();
        rowIds.forEach(rowId -> chunks.set(Math.toIntExact(rowId / chunkRows)));
        long[] firstRows = chunks.stream().mapToLong(chunk -> chunk * chunkRows).toArray();
        for (int from = 0; from < firstRows.length; from += CHUNKS_AT_ONCE) {
            progress.checkCancelled();
            progress.report(from, firstRows.length, "chunks");
            var unused = open(
                    table,
                    column,
                    derivation,
                    Arrays.copyOfRange(firstRows, from, Math.min(firstRows.length, from + CHUNKS_AT_ONCE)));
        }
    }

    /** A column's values by row id, for rows that are not known beforehand. Any thread may use it. */
    public LongFunction<@Nullable Object> values(TableSnapshot table, Column column, @Nullable Derivation derivation) {
        long chunkRows = chunkRows(table, column);
        CellCodec codec = CellCodec.of(derivation == null ? column : derivation.result(), table.blobs());
        // Soft, because chunks are on the heap while the disk is full.
        Map<Long, SoftReference<LongFunction<ByteBuffer>>> chunks = new ConcurrentHashMap<>();
        return rowId -> {
            SoftReference<LongFunction<ByteBuffer>> known = chunks.get(rowId / chunkRows);
            LongFunction<ByteBuffer> cells = known == null ? null : known.get();
            if (cells == null) {
                if (chunks.size() >= MOST_CHUNKS_HELD) {
                    chunks.clear();
                }
                cells = open(table, column, derivation, new long[] {rowId});
                chunks.put(rowId / chunkRows, new SoftReference<>(cells));
            }
            return ((GenericRow) codec.decode(cells.apply(rowId))).getField(0);
        };
    }

    private static int chunkRows(TableSnapshot table, Column column) {
        long rowBytes = column.isTensor()
                ? column.dimensions().stream()
                        .mapToLong(n -> n)
                        .reduce(column.leafType().defaultSize(), (a, b) -> a * b)
                : Math.max(table.averageRowBytes() * EXPANSION, column.isCamera() ? 128 : 1);
        return (int) Long.highestOneBit(Math.max(1, Math.min(MAX_CHUNK_ROWS, CHUNK_BYTES / Math.max(1, rowBytes))));
    }

    private ByteBuffer read(
            TableSnapshot table, Column column, @Nullable Derivation derivation, long firstRowId, int rows) {
        CellCodec codec = CellCodec.of(derivation == null ? column : derivation.result(), table.blobs());
        InternalRow.FieldGetter getter = InternalRow.createFieldGetter(column.type(), 0);
        ByteArrayList cells = new ByteArrayList();
        ByteBuffer ends = ByteBuffer.allocate((rows + 1) * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        try (RowCursor cursor = table.scan(Scan.of(List.of(column.name())).rowIds(firstRowId, firstRowId + rows - 1))) {
            while (cursor.next()) {
                while (ends.position() / Integer.BYTES <= cursor.rowId() - firstRowId) {
                    ends.putInt(cells.size());
                }
                InternalRow row = cursor.row();
                codec.encode(
                        derivation == null || row.isNullAt(0)
                                ? row
                                : GenericRow.of(derivation.change().apply(getter.getFieldOrNull(row))),
                        0,
                        cells);
                rowsRead.increment();
            }
        }
        while (ends.hasRemaining()) {
            ends.putInt(cells.size());
        }
        cells.addElements(cells.size(), ends.array());
        return ByteBuffer.wrap(cells.elements(), 0, cells.size());
    }
}
