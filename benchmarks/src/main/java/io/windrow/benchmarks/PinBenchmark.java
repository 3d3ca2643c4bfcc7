package io.windrow.benchmarks;

import io.windrow.engine.version.Engine;
import java.util.List;
import org.apache.paimon.table.source.ReadBuilder;

/** Times a first pin, compared with a plain Paimon scan of the key columns and with a pin of a tenth of the rows. */
public final class PinBenchmark {
    private static final int ROWS = 10_000_000;

    private PinBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.printf("Pinning, in a heap of %d MiB%n", Runtime.getRuntime().maxMemory() >> 20);
        try (Workspace workspace = new Workspace()) {
            workspace.generate("bench.large", ROWS);
            workspace.generate("bench.small", ROWS / 10);
            double[] seconds = Timing.medianSeconds(
                    () -> scanKeys(workspace),
                    () -> pin(workspace, "bench.large", ROWS),
                    () -> pin(workspace, "bench.small", ROWS / 10));
            Timing.print("Paimon scan of the keys, 10 million rows", seconds[0] * 1000, "ms");
            Timing.print("pin, 10 million rows", seconds[1] * 1000, "ms");
            Timing.print("pin, 1 million rows", seconds[2] * 1000, "ms");
            Timing.printAtMost("pin to scan", seconds[1] / seconds[0], 3);
            Timing.printAtMost("10 million rows to 1 million", seconds[1] / seconds[2], 12);
        }
    }

    private static void pin(Workspace workspace, String table, int rows) {
        try (Engine engine = workspace.coldEngine()) {
            long samples = workspace
                    .pin(engine, Workspace.spec(table, List.of("state", "action"), 16))
                    .numSamples();
            if (samples != rows) {
                throw new IllegalStateException("The pin found " + samples + " samples");
            }
        }
    }

    private static void scanKeys(Workspace workspace) throws Exception {
        ReadBuilder read = workspace.paimon("bench.large").newReadBuilder().withProjection(new int[] {0, 1});
        long[] sum = {0};
        read.newRead()
                .createReader(read.newScan().plan())
                .forEachRemaining(row -> sum[0] += row.getLong(0) * Workspace.EPISODE_LENGTH + row.getLong(1));
        if (sum[0] != (ROWS - 1L) * ROWS / 2) {
            throw new IllegalStateException("The scan missed rows");
        }
    }
}
