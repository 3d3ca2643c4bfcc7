package io.windrow.engine.search;

import io.windrow.engine.order.Shuffle;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * The order in which rows join a graph. In the table's order a graph is poorly connected, since neighbouring rows are
 * alike. In a random order each row's search misses the processor's cache. So rows join in random rounds that grow
 * fourfold, and within a round alike rows follow each other.
 */
final class InsertionOrder {
    private static final int GROWTH = 4;
    private static final int SMALLEST_CELL = 64;
    /** Equal vectors cannot be divided, and this keeps the attempts from going on. */
    private static final int DEEPEST = 32;

    private InsertionOrder() {}

    /** The rows that have a vector. */
    static int[] of(Vectors vectors) {
        LongUnaryOperator shuffled = new Shuffle.Full(0).epoch(vectors.rows(), 0);
        int[] rows = IntStream.range(0, vectors.rows())
                .map(position -> (int) shuffled.applyAsLong(position))
                .filter(vectors::has)
                .toArray();
        for (int end = rows.length; end > SMALLEST_CELL; end /= GROWTH) {
            bringTogether(vectors, rows, end / GROWTH, end, 0);
        }
        return rows;
    }

    /** Divides some shuffled rows by which of two of them they are nearer to, and then each part again. */
    private static void bringTogether(Vectors vectors, int[] rows, int from, int to, int depth) {
        if (to - from <= SMALLEST_CELL || depth == DEEPEST) {
            return;
        }
        float[] one = vectors.get(rows[from + (to - from) / 3], new float[vectors.dimensions()]);
        float[] other = vectors.get(rows[to - (to - from) / 3], new float[vectors.dimensions()]);
        float[] vector = new float[vectors.dimensions()];
        int border = from;
        for (int at = from; at < to; at++) {
            vectors.get(rows[at], vector);
            if (Vectors.squaredDistance(vector, one) < Vectors.squaredDistance(vector, other)) {
                IntArrays.swap(rows, border++, at);
            }
        }
        int[] ends = {from, border, to};
        IntStream.range(0, 2)
                .parallel()
                .forEach(part -> bringTogether(vectors, rows, ends[part], ends[part + 1], depth + 1));
    }
}
