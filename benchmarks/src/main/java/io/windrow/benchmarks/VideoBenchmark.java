package io.windrow.benchmarks;

import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.order.Steps;
import io.windrow.engine.version.Engine;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** Times shuffled batches of one frame per camera, compared with only decoding the same frames. */
public final class VideoBenchmark {
    private static final int BATCH_SIZE = 32;
    private static final int STEPS = 8;

    private VideoBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(Workspace.THREADS, new DaemonThreads("bare"));
        try (Workspace workspace = new Workspace();
                Engine engine = workspace.coldEngine()) {
            Footage footage = Footage.load(workspace, engine, arguments);
            System.out.println("Video batches of " + footage.name());
            Steps steps = Workspace.shuffled(footage.version(), BATCH_SIZE);
            double[] seconds = Timing.medianSeconds(
                    () -> IntStream.range(0, STEPS)
                            .forEach(step ->
                                    footage.decodeBare(Arrays.stream(steps.indices(step, 0, 1)), true, threads)),
                    () -> {
                        for (int step = 0; step < STEPS; step++) {
                            workspace.serve(engine, footage.version(), steps.indices(step, 0, 1));
                        }
                    });
            Timing.print("bare decoding", seconds[0] / STEPS * 1000, "ms a batch");
            Timing.print("Windrow, to Arrow", seconds[1] / STEPS * 1000, "ms a batch");
            Timing.printAtMost("batch to bare decoding", seconds[1] / seconds[0], 1.3);
        }
    }
}
