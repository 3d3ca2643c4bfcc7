package io.windrow.engine.search;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.job.Progress;
import io.windrow.engine.order.Shuffle;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds near rows without comparing with each. A random twelfth of the rows are centres, which a {@link VectorGraph}
 * links, and every row is listed under its nearest centres. A search compares with the rows of the query's nearest centres.
 *
 * <p>A graph of every row would take several times as long to build, since it would not fit in the processor's caches.
 *
 * <p>The stored ints are the number of centres, each centre's row, where each list starts and the last one ends, and
 * the lists. The graph follows them.
 */
final class VectorIndex {
    private static final int ROWS_PER_CENTRE = 12;
    /** A row may lie between centres, so it is in several lists. */
    private static final int LISTS_PER_ROW = 4;

    private static final int LISTING_BEAM = 10;
    private static final int CENTRES_SEARCHED = 144;
    private static final int NO_CENTRE = -1;
    private static final int ROWS_PER_TASK = 1024;
    private static final int TASKS_PER_REPORT = 64;
    /** About what a row takes of the heap while the index is built. */
    private static final int HEAP_PER_ROW = 80;

    private final Vectors vectors;
    private final int centres;
    private final IntBuffer starts;
    private final IntBuffer lists;
    private final VectorGraph graph;

    VectorIndex(ByteBuffer stored, Vectors vectors, CacheFolder cache) {
        IntBuffer ints = stored.asIntBuffer();
        this.vectors = vectors;
        this.centres = ints.get(0);
        this.starts = ints.slice(1 + centres, centres + 1);
        this.lists = ints.slice(2 + 2 * centres, starts.get(centres));
        int graphStart = Integer.BYTES * (2 + 2 * centres + lists.limit());
        this.graph = new VectorGraph(
                stored.slice(graphStart, stored.limit() - graphStart), vectors.only(ints.slice(1, centres), cache));
    }

    static int mostRows() {
        return (int) Math.min(20_000_000, Runtime.getRuntime().maxMemory() / 2 / HEAP_PER_ROW);
    }

    /** At least one row must have a vector. */
    static ByteBuffer build(Vectors vectors, CacheFolder cache, Progress progress) throws IOException {
        int[] centreRows = chooseCentres(vectors);
        Vectors centres = vectors.only(IntBuffer.wrap(centreRows), cache);
        ByteBuffer graph = VectorGraph.build(centres, cache.scratchPath(), progress);
        int[] nearest = nearestCentres(vectors, new VectorGraph(graph, centres), progress);

        int[] starts = new int[centreRows.length + 1];
        Arrays.stream(nearest).filter(centre -> centre != NO_CENTRE).forEach(centre -> starts[centre + 1]++);
        Arrays.parallelPrefix(starts, Integer::sum);
        int graphStart = Integer.BYTES * (1 + centreRows.length + starts.length + starts[centreRows.length]);
        ByteBuffer stored = ByteBuffer.allocate(graphStart + graph.limit()).order(ByteOrder.LITTLE_ENDIAN);
        IntBuffer lists = stored.asIntBuffer()
                .put(centreRows.length)
                .put(centreRows)
                .put(starts)
                .slice();
        for (int i = 0; i < nearest.length; i++) {
            if (nearest[i] != NO_CENTRE) {
                lists.put(starts[nearest[i]]++, i / LISTS_PER_ROW);
            }
        }
        return stored.put(graphStart, graph, 0, graph.limit());
    }

    /** They come in random order, since rows that follow each other are alike and would give a poorly connected graph. */
    private static int[] chooseCentres(Vectors vectors) {
        LongUnaryOperator order = new Shuffle.Full(0).epoch(vectors.rows(), 0);
        long present = IntStream.range(0, vectors.rows()).filter(vectors::has).count();
        float[] vector = new float[vectors.dimensions()];
        // A robot at rest repeats one vector, and equal centres would link only to each other.
        IntSet seen = new IntOpenHashSet();
        return IntStream.range(0, vectors.rows())
                .map(position -> (int) order.applyAsLong(position))
                .filter(vectors::has)
                .limit(1 + present / ROWS_PER_CENTRE)
                .filter(row -> seen.add(Arrays.hashCode(vectors.get(row, vector))))
                .toArray();
    }

    /** {@link #LISTS_PER_ROW} places for each row. */
    private static int[] nearestCentres(Vectors vectors, VectorGraph graph, Progress progress) {
        int[] nearest = new int[vectors.rows() * LISTS_PER_ROW];
        Arrays.fill(nearest, NO_CENTRE);
        for (int done = 0; done < vectors.rows(); done += ROWS_PER_TASK * TASKS_PER_REPORT) {
            progress.checkCancelled();
            progress.report(done, vectors.rows(), "vectors listed");
            int first = done;
            IntStream.range(0, TASKS_PER_REPORT)
                    .parallel()
                    .forEach(task -> noteCentres(vectors, first + task * ROWS_PER_TASK, graph, nearest));
        }
        return nearest;
    }

    private static void noteCentres(Vectors vectors, int first, VectorGraph graph, int[] nearest) {
        float[] vector = new float[vectors.dimensions()];
        try (VectorGraph.Walker walker = graph.walker()) {
            for (int row = first; row < Math.min(vectors.rows(), first + ROWS_PER_TASK); row++) {
                if (vectors.has(row)) {
                    int[] found = walker.nearest(vectors.get(row, vector), LISTING_BEAM);
                    System.arraycopy(found, 0, nearest, row * LISTS_PER_ROW, Math.min(found.length, LISTS_PER_ROW));
                }
            }
        }
    }

    List<Neighbour> nearest(float[] query, int k, BitSet allowed) {
        int least = Math.max(CENTRES_SEARCHED, k);
        try (VectorGraph.Walker walker = graph.walker()) {
            // A filter may refuse the rows around the query, and then the search goes further out.
            for (int count = least; count < centres; count *= 2) {
                BitSet candidates = listedUnder(walker.nearest(query, count));
                candidates.and(allowed);
                if (candidates.cardinality() >= least * ROWS_PER_CENTRE) {
                    return vectors.nearest(query, k, candidates);
                }
            }
        }
        return vectors.nearest(query, k, allowed);
    }

    private BitSet listedUnder(int[] nearCentres) {
        BitSet rows = new BitSet(vectors.rows());
        for (int centre : nearCentres) {
            for (int i = starts.get(centre), end = starts.get(centre + 1); i < end; i++) {
                rows.set(lists.get(i));
            }
        }
        return rows;
    }
}
