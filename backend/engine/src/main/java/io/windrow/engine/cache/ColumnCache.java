package io.windrow.engine.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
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
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Random access to a column by row id. Parquet is slow at that, so each chunk of rows is read from
 * Paimon once into a flat file, a {@link ColumnChunk}.
 */
public final class ColumnCache {
    private static final int CHUNK_BYTES = 2 << 20;
    private static final int MAX_CHUNK_ROWS = 1 << 16;
    private static final int CHUNKS_AT_ONCE = 16;
    private static final int BYTES_AT_ONCE = 16 << 20;
    private static final int MOST_CHUNKS_HELD = 4096;
    // Values grow by about this much when they are decompressed.
    private static final int EXPANSION = 4;

    private final CacheFolder folder;
    private final ExecutorService loaders;
    private final Cache<TableSnapshot, Map<List<String>, Chunking>> chunkings =
            Caffeine.newBuilder().weakKeys().build();
    private final SingleFlight loading = new SingleFlight();
    private final LongAdder rowsRead = new LongAdder();
    private final LongAdder scans = new LongAdder();
    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();

    /**
     * A column computed from a stored one, such as the tokens of a text. It is cached in place of the stored values.
     *
     * @param key identifies the computation in cache keys
     * @param change is applied to each value that is not null
     */
    public record Derivation(String key, Column result, UnaryOperator<Object> change) {}

    /** How a column is cut into chunks, and how their keys start. Every batch needs it, so it is kept. */
    private record Chunking(Column column, int rows, String keyPrefix) {}

    /** The rows of one chunk. */
    private record Stretch(long chunk, int rows) {
        long firstRowId() {
            return chunk * rows;
        }
    }

    public ColumnCache(CacheFolder folder, ExecutorService loaders) {
        this.folder = folder;
        this.loaders = loaders;
    }

    /** How many cells have been read from Paimon. */
    public long rowsRead() {
        return rowsRead.sum();
    }

    /** How many Paimon scans the cache has made. */
    public long scans() {
        return scans.sum();
    }

    /** How many chunks were already in memory when they were asked for. */
    public long hits() {
        return hits.sum();
    }

    public long misses() {
        return misses.sum();
    }

    /** Loads the chunks that hold these rows, and returns a function from row id to cell. Negative ids are skipped. */
    public LongFunction<ByteBuffer> open(TableSnapshot table, Column column, long[] rowIds) {
        return open(table, column, null, rowIds);
    }

    /**
     * A function from row id to cell, for ids that are asked for in rising order. It loads the next few chunks in
     * parallel.
     */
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

    /** Loads the chunks that hold these rows, with the derivation's values in place of the stored ones. */
    public LoadedCells open(TableSnapshot table, Column column, @Nullable Derivation derivation, long[] rowIds) {
        Chunking chunking = chunking(table, column, derivation);
        int chunkRows = chunking.rows();
        String prefix = chunking.keyPrefix();
        Long2ObjectOpenHashMap<ByteBuffer> chunks = new Long2ObjectOpenHashMap<>();
        Map<Long, Callable<ByteBuffer>> missing = new TreeMap<>();
        long previous = -1;
        int shift = Integer.numberOfTrailingZeros(chunkRows);
        for (long rowId : rowIds) {
            long chunk = rowId >> shift;
            boolean isAnother = chunk != previous;
            previous = chunk;
            if (isAnother && rowId >= 0 && !chunks.containsKey(chunk)) {
                ByteBuffer ready = folder.peek(prefix + chunk);
                chunks.put(chunk, ready);
                if (ready == null) {
                    Supplier<ByteBuffer> reader =
                            () -> read(table, List.of(column), derivation, new Stretch(chunk, chunkRows))
                                    .get(0);
                    missing.put(chunk, () -> folder.get(prefix + chunk, reader));
                }
            }
        }
        hits.add((long) chunks.size() - missing.size());
        misses.add(missing.size());
        Iterator<ByteBuffer> loaded = Parallel.run(loaders, missing.values()).iterator();
        missing.keySet().forEach(chunk -> chunks.put(chunk.longValue(), loaded.next()));
        return new LoadedCells(table, chunkRows, chunks);
    }

    /** Brings some rows of many columns into the cache. One scan reads the same rows of several columns. */
    public void loadTogether(TableSnapshot table, Map<Column, long[]> rowIds) {
        Map<Stretch, Map<Column, String>> missing = new HashMap<>();
        rowIds.forEach((column, ids) -> {
            Chunking chunking = chunking(table, column, null);
            int chunkRows = chunking.rows();
            String prefix = chunking.keyPrefix();
            LongSet seen = new LongOpenHashSet();
            for (long rowId : ids) {
                long chunk = rowId / chunkRows;
                if (rowId >= 0 && seen.add(chunk) && folder.peek(prefix + chunk) == null) {
                    missing.computeIfAbsent(new Stretch(chunk, chunkRows), unused -> new LinkedHashMap<>())
                            .put(column, prefix + chunk);
                }
            }
        });
        List<Callable<Integer>> tasks = new ArrayList<>();
        missing.forEach((stretch, keys) ->
                tasks.add(() -> loading.run(table.identity() + stretch, () -> loadMissing(table, stretch, keys))));
        Parallel.run(loaders, tasks).forEach(misses::add);
    }

    /** Gives the number of chunks that it read. */
    private int loadMissing(TableSnapshot table, Stretch stretch, Map<Column, String> keys) {
        List<Column> columns = keys.entrySet().stream()
                .filter(key -> folder.find(key.getValue()) == null)
                .map(Map.Entry::getKey)
                .toList();
        // The first scan takes a few columns. Their chunks' sizes decide how many the next scan takes.
        int together = BYTES_AT_ONCE / CHUNK_BYTES;
        for (int from = 0; from < columns.size(); ) {
            List<Column> some = columns.subList(from, Math.min(columns.size(), from + together));
            List<ByteBuffer> chunks = read(table, some, null, stretch);
            int largest = 1;
            for (int i = 0; i < some.size(); i++) {
                ByteBuffer chunk = chunks.get(i);
                largest = Math.max(largest, chunk.remaining());
                var unused = folder.get(Objects.requireNonNull(keys.get(some.get(i))), () -> chunk);
            }
            from += some.size();
            together = Math.max(1, Math.min(4 * together, BYTES_AT_ONCE / largest));
        }
        return columns.size();
    }

    private Chunking chunking(TableSnapshot table, Column column, @Nullable Derivation derivation) {
        String change = derivation == null ? "" : derivation.key();
        Map<List<String>, Chunking> known = chunkings.get(table, unused -> new ConcurrentHashMap<>());
        Chunking chunking = known.get(List.of(column.name(), change));
        if (chunking == null || !chunking.column().equals(column)) {
            int rows = chunkRows(table, column);
            chunking = new Chunking(
                    column,
                    rows,
                    "column-" + Digest.of(ColumnChunk.FORMAT, table.identity(), column.name(), rows, change) + "-");
            known.put(List.of(column.name(), change), chunking);
        }
        return chunking;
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

    /** A power of two. */
    private static int chunkRows(TableSnapshot table, Column column) {
        long rowBytes = column.isTensor()
                ? column.dimensions().stream()
                        .mapToLong(n -> n)
                        .reduce(column.leafType().defaultSize(), (a, b) -> a * b)
                : Math.max(table.averageRowBytes() * EXPANSION, column.isCamera() ? 128 : 1);
        return (int) Long.highestOneBit(Math.max(1, Math.min(MAX_CHUNK_ROWS, CHUNK_BYTES / Math.max(1, rowBytes))));
    }

    /** One chunk for each column. A derivation applies to all of them. */
    private List<ByteBuffer> read(
            TableSnapshot table, List<Column> columns, @Nullable Derivation derivation, Stretch stretch) {
        List<CellCodec> codecs = columns.stream()
                .map(column -> CellCodec.of(derivation == null ? column : derivation.result(), table.blobs()))
                .toList();
        List<InternalRow.FieldGetter> getters = IntStream.range(0, columns.size())
                .mapToObj(i -> InternalRow.createFieldGetter(columns.get(i).type(), i))
                .toList();
        long first = stretch.firstRowId();
        Scan scan = Scan.of(columns.stream().map(Column::name).toList()).rowIds(first, first + stretch.rows() - 1);
        scans.increment();
        return Retries.ofReading(() -> {
            List<ColumnChunk> chunks =
                    columns.stream().map(unused -> new ColumnChunk()).toList();
            try (RowCursor cursor = table.scan(scan)) {
                while (cursor.next()) {
                    InternalRow row = cursor.row();
                    for (int i = 0; i < chunks.size(); i++) {
                        ByteArrayList cells = chunks.get(i).begin((int) (cursor.rowId() - first));
                        if (derivation == null || row.isNullAt(i)) {
                            codecs.get(i).encode(row, i, cells);
                        } else {
                            Object changed =
                                    derivation.change().apply(getters.get(i).getFieldOrNull(row));
                            codecs.get(i).encode(GenericRow.of(changed), 0, cells);
                        }
                    }
                    rowsRead.add(chunks.size());
                }
            }
            return chunks.stream().map(ColumnChunk::finish).toList();
        });
    }
}
