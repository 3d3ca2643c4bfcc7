package io.windrow.engine.search;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.JsonRows;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.RowIndex;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds the rows nearest to some vectors, by Euclidean distance. */
public final class Search {
    /** Up to this many rows, comparing with each takes a few milliseconds. */
    public static final int EXACT_ROWS = 100_000;

    /**
     * If a filter allows fewer than one row in this many, exact search is used. The index would offer mostly refused
     * rows.
     */
    private static final int LEAST_ALLOWED_SHARE = 20;

    private static final int FORMAT = 2;

    private final ColumnCache columns;
    private final CacheFolder cache;
    private final FrameReader frames;
    private final Cache<String, VectorIndex> indexes = Caffeine.newBuilder()
            .maximumSize(16)
            .expireAfterAccess(Duration.ofMinutes(30))
            .build();

    /**
     * A search with one or more queries. Each of {@code vectors} is a query, and so is the anchor row of each sample in
     * {@code likeSamples}.
     *
     * @param exact compare with every row even if there is an index
     */
    public record Request(
            String column,
            List<List<Double>> vectors,
            List<Long> likeSamples,
            int k,
            @Nullable String where,
            boolean exact) {}

    /** A row that was found, with its id in the table and its position among the version's rows. */
    public record Hit(long rowId, JsonNode keys, double distance, long row) {}

    /**
     * Each query's hits, nearest first.
     *
     * @param wantsIndex whether an index would make the next search faster
     */
    public record Result(List<List<Hit>> hits, boolean exact, boolean wantsIndex) {}

    public Search(ColumnCache columns, CacheFolder cache, FrameReader frames) {
        this.columns = columns;
        this.cache = cache;
        this.frames = frames;
    }

    public Result find(Searchable version, Request request) {
        RowIndex index = version.rowIndex();
        SearchColumn column = new SearchColumn(version, request.column(), columns, frames);
        List<float[]> queries =
                new ArrayList<>(IntStream.range(0, request.vectors().size())
                        .mapToObj(i -> query(request, i, column))
                        .toList());
        BitSet allowed = matching(index, request.where(), column.rows());
        Vectors vectors = vectors(index, request.column(), column, Progress.NONE);
        for (long sample : request.likeSamples()) {
            int row = (int) index.anchorOf(sample);
            if (!vectors.has(row)) {
                throw invalid(
                        "/like_samples",
                        "Sample %d has no finite value of '%s'. Choose another.".formatted(sample, request.column()));
            }
            queries.add(vectors.get(row, new float[vectors.dimensions()]));
        }
        VectorIndex stored = storedIndex(key(index, request.column()), vectors);
        boolean few = allowed.cardinality() < vectors.rows() / LEAST_ALLOWED_SHARE;
        VectorIndex used = request.exact() || few ? null : stored;
        BatchSource keys = version.rows(index.keys());
        List<List<Hit>> hits = queries.parallelStream()
                .map(query -> used == null
                        ? vectors.nearest(query, request.k(), allowed)
                        : used.nearest(query, request.k(), allowed))
                .map(found -> found.stream().map(each -> hit(each, index, keys)).toList())
                .toList();
        return new Result(
                hits,
                used == null,
                stored == null
                        && !request.exact()
                        && vectors.rows() > EXACT_ROWS
                        && vectors.rows() <= VectorIndex.mostRows());
    }

    /** Builds the column's vectors and their index in the cache, unless they are there. */
    public void index(Searchable version, String name, Progress progress) {
        RowIndex index = version.rowIndex();
        SearchColumn column = new SearchColumn(version, name, columns, frames);
        if (column.rows() > VectorIndex.mostRows()) {
            throw new WindrowException(
                    ErrorCode.TOO_LARGE,
                    "The version has %d rows, and this server's heap can index %d. Give it more with -Xmx, or search without an index."
                            .formatted(column.rows(), VectorIndex.mostRows()));
        }
        Vectors vectors = vectors(index, name, column, progress);
        if (IntStream.range(0, vectors.rows()).anyMatch(vectors::has)) {
            cache.get("index-" + key(index, name), () -> {
                try {
                    return VectorIndex.build(vectors, cache, progress);
                } catch (IOException e) {
                    throw WindrowException.from(e, "indexing column '%s'".formatted(name));
                }
            });
        }
    }

    private Hit hit(Neighbour found, RowIndex index, BatchSource keys) {
        BatchSource one = BatchSource.of(1, (first, count) -> keys.plan(found.row(), count));
        return new Hit(
                index.rowId(found.row()),
                JsonRows.of(one, columns).get(0),
                Math.sqrt(found.squaredDistance()),
                found.row());
    }

    private static String key(RowIndex index, String column) {
        return Digest.of(FORMAT, index.identity(column));
    }

    private Vectors vectors(RowIndex index, String name, SearchColumn column, Progress progress) {
        return new Vectors(cache, key(index, name), column.rows(), column.dimensions(), column::write, progress);
    }

    private @Nullable VectorIndex storedIndex(String key, Vectors vectors) {
        VectorIndex open = indexes.getIfPresent(key);
        ByteBuffer stored = open == null ? cache.find("index-" + key) : null;
        return stored == null ? open : indexes.get(key, unused -> new VectorIndex(stored, vectors, cache));
    }

    private static BitSet matching(RowIndex index, @Nullable String where, int rows) {
        if (where == null) {
            BitSet all = new BitSet(rows);
            all.set(0, rows);
            return all;
        }
        try {
            return index.matching(where);
        } catch (IllegalArgumentException e) {
            throw invalid("/where", "where is not valid. " + e.getMessage());
        }
    }

    private static float[] query(Request request, int number, SearchColumn column) {
        List<Double> given = request.vectors().get(number);
        if (given.size() != column.dimensions()
                || !given.stream().allMatch(value -> Float.isFinite(value.floatValue()))) {
            throw invalid(
                    "/vectors/" + number,
                    "Vector %d is %s. Give %d finite numbers, as column '%s' has."
                            .formatted(number, Wording.brief(given), column.dimensions(), request.column()));
        }
        float[] query = new float[given.size()];
        IntStream.range(0, query.length).forEach(i -> query[i] = given.get(i).floatValue());
        return query;
    }

    private static WindrowException invalid(String pointer, String detail) {
        return WindrowException.field(ErrorCode.INVALID_REQUEST, pointer, detail);
    }
}
