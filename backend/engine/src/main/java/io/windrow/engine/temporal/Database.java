package io.windrow.engine.temporal;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.job.Parallel;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.Column;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.tables.IndexedTables;
import io.windrow.engine.temporal.tables.LinkIndex;
import io.windrow.engine.temporal.tables.LinkSpec;
import io.windrow.engine.temporal.tables.TableGraph;
import io.windrow.engine.temporal.tables.TableIndex;
import io.windrow.engine.temporal.tables.TableSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;

/** Opens the indexes of a spec's tables and links, and loads the columns that the spec reads into the column cache. */
final class Database implements IndexedTables {
    private final TableGraph schema;
    private final TableIndex[] tables;
    private final LinkIndex[] links;
    private final ColumnCache cache;
    private final List<List<LongFunction<@Nullable Object>>> columns;
    private final List<IntFunction<@Nullable Object>> keys;

    Database(TableGraph schema, IndexFiles files, int threads, ColumnCache cache) {
        this.schema = schema;
        this.cache = cache;
        ExecutorService builders = Executors.newFixedThreadPool(threads, new DaemonThreads("windrow-index"));
        try {
            TableIndex[] built = Parallel.run(
                            builders,
                            schema.tables().values().stream()
                                    .<Callable<TableIndex>>map(table -> () -> open(table, schema.ticks(), files))
                                    .toList())
                    .toArray(TableIndex[]::new);
            this.tables = built;
            this.links = Parallel.run(
                            builders,
                            schema.links().values().stream()
                                    .<Callable<LinkIndex>>map(link -> () -> open(
                                            link,
                                            built[link.from().number()],
                                            built[link.to().number()],
                                            schema.ticks(),
                                            files))
                                    .toList())
                    .toArray(LinkIndex[]::new);
        } finally {
            builders.shutdownNow();
        }
        schema.tables().values().forEach(this::loadFirstChunks);
        this.columns = schema.tables().values().stream()
                .map(table -> table.read().stream()
                        .map(column -> load(table, column, null, files.progress()))
                        .toList())
                .toList();
        this.keys = schema.tables().values().stream()
                .map(table -> keyReader(table, files.progress()))
                .toList();
    }

    private static TableIndex open(TableSpec table, Ticks ticks, IndexFiles files) {
        return new TableIndex(
                table,
                files.open(
                        "table '" + table.name() + "'",
                        table.describe(ticks),
                        TableIndex.ARRAYS,
                        (scratch, sort) -> TableIndex.build(table, ticks, scratch, sort)));
    }

    private static LinkIndex open(LinkSpec link, TableIndex from, TableIndex to, Ticks ticks, IndexFiles files) {
        String description = List.of(
                        link.from().describe(ticks), link.column(), link.to().describe(ticks))
                .toString();
        return new LinkIndex(
                from,
                files.open(
                        "link '" + link.name() + "'",
                        description,
                        LinkIndex.ARRAYS,
                        (scratch, sort) -> LinkIndex.build(link, from, to, scratch, files.progress())));
    }

    /**
     * Loads the first chunk of all columns in one scan. For a short, wide table a scan for each column is far slower.
     */
    private void loadFirstChunks(TableSpec table) {
        TableIndex index = index(table);
        long[] first = index.count() == 0 ? new long[0] : new long[] {index.nthSmallestId(0)};
        cache.loadTogether(
                table.snapshot(),
                table.read().stream().distinct().collect(Collectors.toMap(column -> column, column -> first)));
    }

    /** Loads a column into the cache, so that serving needs no scan, and returns its values by row id. */
    LongFunction<@Nullable Object> load(
            TableSpec table, Column column, ColumnCache.@Nullable Derivation derivation, Progress progress) {
        TableIndex index = index(table);
        cache.load(
                table.snapshot(),
                column,
                derivation,
                IntStream.range(0, index.count()).mapToLong(index::nthSmallestId),
                progress);
        return cache.values(table.snapshot(), column, derivation);
    }

    private IntFunction<@Nullable Object> keyReader(TableSpec table, Progress progress) {
        TableIndex index = index(table);
        return switch (table.keyType().getTypeRoot()) {
            case BIGINT -> index::integerKey;
            case INTEGER -> row -> (int) index.integerKey(row);
            default -> {
                LongFunction<@Nullable Object> values =
                        load(table, Objects.requireNonNull(table.key()), null, progress);
                yield row -> values.apply(index.rowId(row));
            }
        };
    }

    @Override
    public Ticks ticks() {
        return schema.ticks();
    }

    @Override
    public TableIndex index(TableSpec table) {
        return tables[table.number()];
    }

    @Override
    public LinkIndex index(LinkSpec link) {
        return links[link.number()];
    }

    @Override
    public Object key(TableSpec table, int row) {
        return Objects.requireNonNull(keys.get(table.number()).apply(row));
    }

    @Override
    public @Nullable Object value(TableSpec table, int slot, int row) {
        return columns.get(table.number()).get(slot).apply(index(table).rowId(row));
    }

    /** Counts the rows and edges that were dropped for a null or dangling key, or for a null time. */
    Report report() {
        Report report = new Report(new LinkedHashMap<>(), new LinkedHashMap<>());
        schema.tables()
                .forEach((name, table) -> report.tables()
                        .put(
                                name,
                                new TableCounts(
                                        index(table).count(),
                                        index(table).nullKeys(),
                                        index(table).nullTimes())));
        schema.links()
                .forEach((name, link) -> report.links()
                        .put(
                                name,
                                new LinkCounts(
                                        index(link).nullKeys(), index(link).danglingKeys())));
        return report;
    }

    record Report(
            Map<String, TableCounts> tables,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, LinkCounts> links) {}

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record TableCounts(int rows, long nullKeys, long nullTimes) {}

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record LinkCounts(long nullKeys, long danglingKeys) {}
}
