package io.windrow.benchmarks;

import io.windrow.engine.order.Steps;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Manifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.utils.Range;

/** Times shuffled numeric windows, compared with reading the same rows from Paimon by row id. */
public final class WindowsBenchmark {
    private static final String TABLE = "bench.numbers";
    private static final int ROWS = 1_000_000;
    private static final int BATCH_SIZE = 64;
    private static final int ACTION_STEPS = 16;
    private static final int STEPS = 2000;
    private static final int PAIMON_STEPS = 10;

    private WindowsBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.println("Shuffled numeric windows");
        try (Workspace workspace = new Workspace();
                Engine warm = workspace.coldEngine()) {
            workspace.generate(TABLE, ROWS);
            Manifest version = workspace.pin(warm, Workspace.spec(TABLE, List.of("state", "action"), ACTION_STEPS));
            Steps steps = Workspace.shuffled(version, BATCH_SIZE);
            double[] seconds = Timing.medianSeconds(
                    () -> readByRowId(workspace, steps),
                    () -> {
                        try (Engine cold = workspace.coldEngine()) {
                            serve(workspace, cold, version, steps);
                        }
                    },
                    () -> serve(workspace, warm, version, steps));
            double paimon = PAIMON_STEPS * BATCH_SIZE / seconds[0];
            double fromCold = STEPS * BATCH_SIZE / seconds[1];
            double whenWarm = STEPS * BATCH_SIZE / seconds[2];
            Timing.print("Paimon by row id", paimon, "samples/s");
            Timing.print("Windrow, from an empty cache", fromCold, "samples/s");
            Timing.print("Windrow, warm", whenWarm, "samples/s");
            Timing.printAtLeast("from an empty cache, to Paimon", fromCold / paimon, 20);
            Timing.printAtLeast("warm, to Paimon", whenWarm / paimon, 20);
        }
    }

    private static void serve(Workspace workspace, Engine engine, Manifest version, Steps steps) throws IOException {
        for (int step = 0; step < STEPS; step++) {
            workspace.serve(engine, version, steps.indices(step, 0, 1));
        }
    }

    private static void readByRowId(Workspace workspace, Steps steps) throws Exception {
        var table = workspace.paimon(TABLE);
        for (int step = 0; step < PAIMON_STEPS; step++) {
            // Every row is an anchor, so a sample's index is its row id.
            List<Range> ranges = Range.sortAndMergeOverlap(Arrays.stream(steps.indices(step, 0, 1))
                    .mapToObj(row -> new Range(
                            row,
                            Math.min(
                                            row + ACTION_STEPS,
                                            (row / Workspace.EPISODE_LENGTH + 1) * Workspace.EPISODE_LENGTH)
                                    - 1))
                    .toList());
            ReadBuilder read = table.newReadBuilder().withRowRanges(ranges);
            List<float[]> values = new ArrayList<>();
            read.newRead().createReader(read.newScan().plan()).forEachRemaining(row -> {
                values.add(row.getArray(2).toFloatArray());
                values.add(row.getArray(3).toFloatArray());
            });
            if (values.size() != 2 * ranges.stream().mapToLong(Range::count).sum()) {
                throw new IllegalStateException("Paimon gave other rows than those asked for");
            }
        }
    }
}
