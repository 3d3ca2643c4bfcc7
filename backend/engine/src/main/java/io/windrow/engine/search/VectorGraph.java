package io.windrow.engine.search;

import io.github.jbellis.jvector.disk.ByteBufferReader;
import io.github.jbellis.jvector.graph.GraphIndexBuilder;
import io.github.jbellis.jvector.graph.GraphSearcher;
import io.github.jbellis.jvector.graph.ImmutableGraphIndex;
import io.github.jbellis.jvector.graph.RandomAccessVectorValues;
import io.github.jbellis.jvector.graph.disk.OnDiskGraphIndex;
import io.github.jbellis.jvector.graph.disk.OnDiskGraphIndexWriter;
import io.github.jbellis.jvector.graph.disk.feature.Feature;
import io.github.jbellis.jvector.graph.disk.feature.FeatureId;
import io.github.jbellis.jvector.graph.disk.feature.InlineVectors;
import io.github.jbellis.jvector.graph.similarity.BuildScoreProvider;
import io.github.jbellis.jvector.graph.similarity.DefaultSearchScoreProvider;
import io.github.jbellis.jvector.graph.similarity.ScoreFunction;
import io.github.jbellis.jvector.graph.similarity.SearchScoreProvider;
import io.github.jbellis.jvector.util.Bits;
import io.github.jbellis.jvector.vector.VectorizationProvider;
import io.github.jbellis.jvector.vector.types.VectorFloat;
import io.github.jbellis.jvector.vector.types.VectorTypeSupport;
import io.windrow.engine.job.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** JVector's graph over some {@link Vectors}. It is stored without them, so its size does not grow with their length. */
final class VectorGraph {
    private static final VectorTypeSupport TYPES =
            VectorizationProvider.getInstance().getVectorTypeSupport();
    private static final int DEGREE = 16;
    private static final int BUILD_BEAM = 32;
    private static final float OVERFLOW = 1.2f;
    private static final float ALPHA = 1.2f;
    private static final int ROWS_PER_REPORT = 8192;

    private final OnDiskGraphIndex graph;
    private final Closeness closeness;

    VectorGraph(ByteBuffer stored, Vectors vectors) {
        this.graph = OnDiskGraphIndex.load(
                () -> new ByteBufferReader(stored.duplicate().order(ByteOrder.BIG_ENDIAN)));
        this.closeness = new Closeness(vectors);
    }

    /** Links the rows in their order. Each must have a vector. */
    static ByteBuffer build(Vectors vectors, Path scratch, Progress progress) throws IOException {
        try (GraphIndexBuilder builder = new GraphIndexBuilder(
                new Closeness(vectors), vectors.dimensions(), DEGREE, BUILD_BEAM, OVERFLOW, ALPHA, true, false)) {
            for (int first = 0; first < vectors.rows(); first += ROWS_PER_REPORT) {
                progress.checkCancelled();
                progress.report(first, vectors.rows(), "vectors linked");
                IntStream.range(first, Math.min(vectors.rows(), first + ROWS_PER_REPORT))
                        .parallel()
                        .forEach(row -> builder.addGraphNode(row, new Closeness(vectors).searchProviderFor(row)));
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
                .with(new InlineVectors(1))
                .build()) {
            writer.write(Feature.singleStateFactory(
                    FeatureId.INLINE_VECTORS, row -> new InlineVectors.State(stubs.getVector(row))));
        }
    }

    Walker walker() {
        return new Walker();
    }

    /** Makes any number of searches, on one thread. */
    final class Walker implements AutoCloseable {
        private final GraphSearcher searcher = new GraphSearcher(graph);

        /** Up to {@code count} rows, nearest first. Asking for more also makes the first ones surer. */
        int[] nearest(float[] query, int count) {
            return Arrays.stream(searcher.search(closeness.to(query), count, Bits.ALL)
                            .getNodes())
                    .mapToInt(found -> found.node)
                    .toArray();
        }

        @Override
        public void close() {
            try {
                searcher.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Scores rows for JVector. Its own scorer would make a new array of every vector that it looks at. */
    private record Closeness(Vectors vectors) implements BuildScoreProvider {
        SearchScoreProvider to(float[] query) {
            float[] vector = new float[query.length];
            ScoreFunction.ExactScoreFunction closeness =
                    row -> 1 / (1 + Vectors.squaredDistance(query, vectors.get(row, vector)));
            return new DefaultSearchScoreProvider(closeness);
        }

        @Override
        public boolean isExact() {
            return true;
        }

        @Override
        public VectorFloat<?> approximateCentroid() {
            throw new UnsupportedOperationException("A layered graph is entered from its top, and needs no centre");
        }

        @Override
        public SearchScoreProvider searchProviderFor(VectorFloat<?> query) {
            return to((float[]) query.get());
        }

        @Override
        public SearchScoreProvider searchProviderFor(int row) {
            return to(vectors.get(row, new float[vectors.dimensions()]));
        }

        @Override
        public SearchScoreProvider diversityProviderFor(int row) {
            return searchProviderFor(row);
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
