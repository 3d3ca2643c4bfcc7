package io.windrow.benchmarks;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.order.PackedSteps;
import io.windrow.engine.order.Packing;
import io.windrow.engine.order.PackingRules;
import io.windrow.engine.order.Position;
import io.windrow.engine.order.Shuffle;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Manifest;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import tools.jackson.databind.json.JsonMapper;

/** Times work whose cost could easily grow faster than its input: a far seek, a wide table and a deep filter. */
public final class ProportionBenchmark {
    private static final int DOCUMENTS = 200_000;
    private static final int FAR_STEP = 100_000;

    private ProportionBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.println("Seeks, wide tables and deep filters");
        try (Workspace workspace = new Workspace()) {
            seek(workspace);
            compare("the first sample of 10 rows", "columns", 100, columns -> firstSample(workspace, columns));
            compare("parsing a filter", "parentheses", 200, ProportionBenchmark::deepFilter);
        }
    }

    private interface Sized {
        Timing.Work of(int size);
    }

    private static void compare(String what, String unit, int size, Sized work) throws Exception {
        double[] seconds = Timing.medianSeconds(work.of(size), work.of(10 * size));
        Timing.print("%s, %d %s".formatted(what, size, unit), seconds[0] * 1000, "ms");
        Timing.print("%s, %d %s".formatted(what, 10 * size, unit), seconds[1] * 1000, "ms");
        Timing.printAtMost("ten times the " + unit, seconds[1] / seconds[0], 12);
    }

    private static void seek(Workspace workspace) throws Exception {
        SplittableRandom random = new SplittableRandom(0);
        int[] lengths = IntStream.generate(() -> (int) (250 * Math.exp(0.6 * random.nextGaussian())))
                .limit(DOCUMENTS)
                .toArray();
        Packing.Source source = new Packing.Source(
                DOCUMENTS,
                new Shuffle.Full(0),
                0,
                new PackingRules(65_536L, 1, 10_000, true, true, false, true),
                sample -> lengths[(int) sample]);
        CacheFolder cache = new CacheFolder(workspace.folder().resolve("counts"), 1 << 30);
        long epochs = uncounted(source, cache).epoch(FAR_STEP);
        double[] seconds =
                Timing.medianSeconds(() -> uncounted(source, cache).epoch(FAR_STEP), () -> shuffle(source, epochs));
        Timing.print("first seek to step 100,000, past %d epochs".formatted(epochs), seconds[0] * 1000, "ms");
        Timing.print("shuffling those epochs, a sample at a time", seconds[1] * 1000, "ms");
        Timing.printAtMost("seeking, to shuffling", seconds[0] / seconds[1], 1);
    }

    private static void shuffle(Packing.Source source, long epochs) {
        for (long epoch = 0; epoch < epochs; epoch++) {
            long sum = LongStream.range(0, DOCUMENTS)
                    .map(source.shuffle().epoch(DOCUMENTS, epoch))
                    .sum();
            if (sum != DOCUMENTS * (DOCUMENTS - 1L) / 2) {
                throw new IllegalStateException("The shuffle lost a sample");
            }
        }
    }

    private static PackedSteps uncounted(Packing.Source source, CacheFolder cache) {
        return new PackedSteps(new Packing(source, cache, UUID.randomUUID().toString()), null, Position.START, null);
    }

    private static Timing.Work firstSample(Workspace workspace, int columns) {
        String table = "bench.wide" + columns;
        List<String> names = IntStream.range(0, columns).mapToObj(i -> "c" + i).toList();
        workspace.generate(table, 10, names, 1, row -> new float[] {(float) row});
        Manifest version;
        try (Engine engine = workspace.coldEngine()) {
            version = workspace.pin(engine, JsonMapper.shared().valueToTree(Map.of("query", Map.of("table", table))));
        }
        return () -> {
            try (Engine cold = workspace.coldEngine()) {
                workspace.serve(cold, version, new long[] {0});
            }
        };
    }

    private static Timing.Work deepFilter(int depth) {
        RowType columns = RowType.builder().field("n", DataTypes.INT()).build();
        return () -> Filter.parse("(".repeat(depth) + "n = 1" + ")".repeat(depth), columns);
    }
}
