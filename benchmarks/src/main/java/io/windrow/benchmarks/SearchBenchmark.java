package io.windrow.benchmarks;

import io.windrow.engine.job.Progress;
import io.windrow.engine.search.Search;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Samples;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times search through the index, compared with exact search, on vectors that behave like embeddings of episodes. */
public final class SearchBenchmark {
    private static final String TABLE = "bench.embeddings";
    private static final int ROWS = 1_000_000;
    private static final int DIMENSIONS = 64;
    private static final int LATENT = 12;
    private static final int QUERIES = 100;
    private static final int HITS = 10;

    private final Random random = new Random(0);
    private final double[][] projection =
            Stream.generate(() -> gaussians(LATENT)).limit(DIMENSIONS).toArray(double[][]::new);
    private double[] state = gaussians(LATENT);

    private SearchBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.println("Search among 1 million vectors of 64 numbers");
        new SearchBenchmark().run();
    }

    private double[] gaussians(int count) {
        return DoubleStream.generate(random::nextGaussian).limit(count).toArray();
    }

    /** A state that wanders through each episode, seen through a fixed random projection with noise. */
    private float[] embedding(boolean newEpisode) {
        double[] push = gaussians(LATENT);
        double[] before = state;
        state = newEpisode
                ? push
                : IntStream.range(0, LATENT)
                        .mapToDouble(i -> 0.96 * before[i] + 0.28 * push[i])
                        .toArray();
        float[] vector = new float[DIMENSIONS];
        for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
            double sum = 0.3 * random.nextGaussian();
            for (int i = 0; i < LATENT; i++) {
                sum += projection[dimension][i] * state[i];
            }
            vector[dimension] = (float) sum;
        }
        return vector;
    }

    private void run() throws Exception {
        try (Workspace workspace = new Workspace();
                Engine engine = workspace.coldEngine()) {
            workspace.generate(
                    TABLE, ROWS, List.of("action"), DIMENSIONS, row -> embedding(row % Workspace.EPISODE_LENGTH == 0));
            Samples version = engine.open(workspace.pin(engine, Workspace.spec(TABLE, List.of("action"), 1)));
            long start = System.nanoTime();
            engine.search().index(version, "action", Progress.NONE);
            Timing.print("building the index", (System.nanoTime() - start) / 1e9, "s");

            List<List<Double>> queries = Stream.generate(() -> embedding(true))
                    .limit(QUERIES)
                    .map(vector -> IntStream.range(0, DIMENSIONS)
                            .mapToObj(i -> (double) vector[i])
                            .toList())
                    .toList();
            Function<Boolean, Search.Result> search = exact ->
                    engine.search().find(version, new Search.Request("action", queries, List.of(), HITS, null, exact));
            Search.Result truth = search.apply(true);
            Search.Result found = search.apply(false);
            double recall = IntStream.range(0, QUERIES)
                            .mapToLong(query -> found.hits().get(query).stream()
                                    .filter(truth.hits().get(query)::contains)
                                    .count())
                            .sum()
                    / (double) (QUERIES * HITS);
            AtomicReference<Search.Result> last = new AtomicReference<>();
            double[] seconds =
                    Timing.medianSeconds(() -> last.set(search.apply(true)), () -> last.set(search.apply(false)));
            Timing.print("exact", QUERIES / seconds[0], "queries/s");
            Timing.print("through the index", QUERIES / seconds[1], "queries/s");
            Timing.printAtLeast("recall at 10, to exact", recall, 0.95);
            Timing.printAtLeast("speed, to exact", seconds[0] / seconds[1], 20);
        }
    }
}
