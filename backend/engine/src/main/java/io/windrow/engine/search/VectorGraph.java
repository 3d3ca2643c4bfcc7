package io.windrow.engine.search;

import io.github.jbellis.jvector.disk.ByteBufferReader;
import io.github.jbellis.jvector.graph.GraphIndexBuilder;
import io.github.jbellis.jvector.graph.GraphSearcher;
import io.github.jbellis.jvector.graph.ImmutableGraphIndex;
import io.github.jbellis.jvector.graph.RandomAccessVectorValues;
import io.github.jbellis.jvector.graph.disk.OnDiskGraphIndex;
import io.github.jbellis.jvector.graph.disk.OnDiskGraphIndexWriter;
import io.github.jbellis.jvector.graph.disk.OrdinalMapper;
import io.github.jbellis.jvector.graph.disk.feature.Feature;
import io.github.jbellis.jvector.graph.disk.feature.FeatureId;
import io.github.jbellis.jvector.graph.disk.feature.InlineVectors;
import io.github.jbellis.jvector.graph.similarity.DefaultSearchScoreProvider;
import io.github.jbellis.jvector.graph.similarity.ScoreFunction;
import io.github.jbellis.jvector.vector.VectorSimilarityFunction;
import io.github.jbellis.jvector.vector.VectorizationProvider;
import io.github.jbellis.jvector.vector.types.VectorFloat;
import io.github.jbellis.jvector.vector.types.VectorTypeSupport;
import io.windrow.engine.job.Progress;
import io.windrow.engine.order.Shuffle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/** JVector's graph over some {@link Vectors}. It is stored without them, so its size does not grow with their length. */
final class VectorGraph {
    private static final VectorTypeSupport TYPES =
            VectorizationProvider.getInstance().getVectorTypeSupport();
    private static final int DEGREE = 16;
    private static final int BUILD_BEAM = 64;
    private static final int SEARCH_BEAM = 100;
    private static final float OVERFLOW = 1.2f;
    private static final float ALPHA = 1.2f;
    private static final int ROWS_PER_REPORT = 8192;
    /** About what a row takes of the heap while the graph is built. */
    private static final int HEAP_PER_ROW = 400;

    private final OnDiskGraphIndex graph;

    VectorGraph(ByteBuffer stored) {
        this.graph = OnDiskGraphIndex.load(
                () -> new ByteBufferReader(stored.duplicate().order(ByteOrder.BIG_ENDIAN)));
    }

    static int mostRows() {
        return (int) Math.min(20_000_000, Runtime.getRuntime().maxMemory() / 2 / HEAP_PER_ROW);
    }

    static ByteBuffer build(Vectors vectors, Path scratch, Progress progress) throws IOException {
        try (GraphIndexBuilder builder = new GraphIndexBuilder(
                new Values(vectors, vectors.dimensions()),
                VectorSimilarityFunction.EUCLIDEAN,
                DEGREE,
                BUILD_BEAM,
                OVERFLOW,
                ALPHA,
                true,
                false)) {
            // Rows that follow each other are alike, and a graph built in their order is poorly connected.
            LongUnaryOperator order = new Shuffle.Full(0).epoch(vectors.rows(), 0);
            for (int first = 0; first < vectors.rows(); first += ROWS_PER_REPORT) {
                progress.checkCancelled();
                progress.report(first, vectors.rows(), "vectors linked");
                IntStream.range(first, Math.min(vectors.rows(), first + ROWS_PER_REPORT))
                        .parallel()
                        .map(position -> (int) order.applyAsLong(position))
                        .filter(vectors::has)
                        .forEach(row -> builder.addGraphNode(
                                row, TYPES.createFloatVector(vectors.get(row, new float[vectors.dimensions()]))));
            }
            builder.cleanup();
            write(builder.getGraph(), vectors, scratch);
            return ByteBuffer.wrap(Files.readAllBytes(scratch));
        } finally {
            Files.deleteIfExists(scratch);
        }
    }

    private static void write(ImmutableGraphIndex graph, Vectors vectors, Path file) throws IOException {
        // JVector's file format needs a vector with each node, so only the first number of each is stored.
        Values stubs = new Values(vectors, 1);
        try (var writer = new OnDiskGraphIndexWriter.Builder(graph, file)
                .withMapper(new SameNumbers(vectors))
                .with(new InlineVectors(1))
                .build()) {
            writer.write(Feature.singleStateFactory(
                    FeatureId.INLINE_VECTORS, row -> new InlineVectors.State(stubs.getVector(row))));
        }
    }

    List<Neighbour> nearest(Vectors vectors, float[] query, int k, IntPredicate allowed) {
        float[] vector = new float[vectors.dimensions()];
        ScoreFunction.ExactScoreFunction closeness =
                row -> 1 / (1 + Vectors.squaredDistance(query, vectors.get(row, vector)));
        try (GraphSearcher searcher = new GraphSearcher(graph)) {
            return Arrays.stream(searcher.search(
                                    new DefaultSearchScoreProvider(closeness),
                                    Math.max(SEARCH_BEAM, 2 * k),
                                    allowed::test)
                            .getNodes())
                    .map(found ->
                            new Neighbour(found.node, Vectors.squaredDistance(query, vectors.get(found.node, vector))))
                    .sorted(Neighbour.NEAREST_FIRST)
                    .limit(k)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record SameNumbers(Vectors vectors) implements OrdinalMapper {
        @Override
        public int maxOrdinal() {
            return vectors.rows() - 1;
        }

        @Override
        public int oldToNew(int row) {
            return row;
        }

        @Override
        public int newToOld(int row) {
            return vectors.has(row) ? row : OMITTED;
        }
    }

    /** The first numbers of each vector, as JVector reads them. */
    private record Values(Vectors vectors, int dimension) implements RandomAccessVectorValues {
        @Override
        public int size() {
            return vectors.rows();
        }

        @Override
        public VectorFloat<?> getVector(int row) {
            return TYPES.createFloatVector(vectors.get(row, new float[dimension]));
        }

        @Override
        public boolean isValueShared() {
            return false;
        }

        @Override
        public RandomAccessVectorValues copy() {
            return this;
        }
    }
}
