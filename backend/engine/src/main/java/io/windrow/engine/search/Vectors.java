package io.windrow.engine.search;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.job.Progress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** One vector for each of a version's rows, in chunks that are mapped from the cache. A row without one holds NaN. */
final class Vectors {
    private static final int CHUNK_BYTES = 8 << 20;
    private static final int MAX_CHUNK_ROWS = 1 << 16;
    /** Scattered rows are fetched before any is compared, so that their waits for memory overlap. */
    private static final int FETCHED_TOGETHER = 16;

    private final String key;
    private final int rows;
    private final int dimensions;
    private final int chunkRows;
    private final FloatBuffer[] chunks;

    /** Writes the vectors of some rows. */
    interface Maker {
        void write(int first, int count, FloatBuffer into);
    }

    Vectors(CacheFolder cache, String key, int rows, int dimensions, Maker maker, Progress progress) {
        this.key = key;
        this.rows = rows;
        this.dimensions = dimensions;
        this.chunkRows = Math.min(MAX_CHUNK_ROWS, Integer.highestOneBit(CHUNK_BYTES / Float.BYTES / dimensions));
        this.chunks = new FloatBuffer[(int) ((rows + chunkRows - 1L) / chunkRows)];
        for (int chunk = 0; chunk < chunks.length; chunk++) {
            int first = chunk * chunkRows;
            int count = Math.min(chunkRows, rows - first);
            progress.checkCancelled();
            progress.report(first, rows, "vectors read");
            chunks[chunk] = cache.get("vectors-" + key + "-" + chunk, () -> {
                        ByteBuffer bytes = ByteBuffer.allocate(count * dimensions * Float.BYTES)
                                .order(ByteOrder.LITTLE_ENDIAN);
                        maker.write(first, count, bytes.asFloatBuffer());
                        return bytes;
                    })
                    .asFloatBuffer();
        }
    }

    /** A compact copy of the chosen rows, which must be the same ones each time. */
    Vectors only(IntBuffer chosen, CacheFolder cache) {
        float[] vector = new float[dimensions];
        Maker copier = (first, count, into) ->
                IntStream.range(first, first + count).forEach(i -> into.put(get(chosen.get(i), vector)));
        return new Vectors(cache, key + "-chosen", chosen.limit(), dimensions, copier, Progress.NONE);
    }

    int rows() {
        return rows;
    }

    int dimensions() {
        return dimensions;
    }

    float[] get(int row, float[] into) {
        chunks[row / chunkRows].get(row % chunkRows * dimensions, into);
        return into;
    }

    boolean has(int row) {
        return !Float.isNaN(chunks[row / chunkRows].get(row % chunkRows * dimensions));
    }

    /** NaN for a row without a vector. */
    static float squaredDistance(float[] a, float[] b) {
        // Four separate sums let the CPU add in parallel.
        float first = 0;
        float second = 0;
        float third = 0;
        float fourth = 0;
        int i = 0;
        for (; i + 3 < a.length; i += 4) {
            first += (a[i] - b[i]) * (a[i] - b[i]);
            second += (a[i + 1] - b[i + 1]) * (a[i + 1] - b[i + 1]);
            third += (a[i + 2] - b[i + 2]) * (a[i + 2] - b[i + 2]);
            fourth += (a[i + 3] - b[i + 3]) * (a[i + 3] - b[i + 3]);
        }
        for (; i < a.length; i++) {
            first += (a[i] - b[i]) * (a[i] - b[i]);
        }
        return first + second + third + fourth;
    }

    /** The nearest of the allowed rows, by comparing with each. */
    List<Neighbour> nearest(float[] query, int k, BitSet allowed) {
        PriorityQueue<Neighbour> best = new PriorityQueue<>(Neighbour.NEAREST_FIRST.reversed());
        float[][] fetched = new float[FETCHED_TOGETHER][dimensions];
        int[] fetchedRows = new int[FETCHED_TOGETHER];
        float bound = Float.POSITIVE_INFINITY;
        for (int row = allowed.nextSetBit(0); row >= 0; ) {
            int count = 0;
            for (; row >= 0 && count < FETCHED_TOGETHER; row = allowed.nextSetBit(row + 1)) {
                fetchedRows[count++] = row;
            }
            for (int i = 0; i < count; i++) {
                get(fetchedRows[i], fetched[i]);
            }
            for (int i = 0; i < count; i++) {
                float distance = squaredDistance(query, fetched[i]);
                if (distance < bound) {
                    best.add(new Neighbour(fetchedRows[i], distance));
                    if (best.size() > k) {
                        best.remove();
                        bound = best.element().squaredDistance();
                    }
                }
            }
        }
        return best.stream().sorted(Neighbour.NEAREST_FIRST).toList();
    }
}
