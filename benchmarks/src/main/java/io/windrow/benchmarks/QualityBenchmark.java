package io.windrow.benchmarks;

import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.job.Progress;
import io.windrow.engine.quality.Thresholds;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Samples;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.LongStream;

/** Times the quality pass, compared with only decoding the same videos, without converting them to RGB. */
public final class QualityBenchmark {
    private QualityBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(Workspace.THREADS, new DaemonThreads("bare"));
        try (Workspace workspace = new Workspace();
                Engine engine = workspace.coldEngine()) {
            Footage footage = Footage.load(workspace, engine, arguments);
            System.out.println("Quality pass on " + footage.name());
            Samples samples = engine.open(footage.version());
            double[] seconds = Timing.medianSeconds(
                    () -> footage.decodeBare(LongStream.range(0, footage.rows().size()), false, threads),
                    () -> engine.quality().run(samples.groups(), samples::rows, Thresholds.DEFAULTS, Progress.NONE));
            Timing.print("bare decoding", seconds[0], "s");
            Timing.print("quality pass", seconds[1], "s");
            Timing.printAtMost("pass to bare decoding", seconds[1] / seconds[0], 1.5);
        }
    }
}
