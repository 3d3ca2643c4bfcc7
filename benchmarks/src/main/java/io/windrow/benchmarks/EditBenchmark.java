package io.windrow.benchmarks;

import io.windrow.engine.version.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Times pinning a new version after one edit, compared with the first pin. */
public final class EditBenchmark {
    private static final String TABLE = "bench.large";
    private static final int ROWS = 10_000_000;

    private EditBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.println("Pinning after one edit, on 10 million rows in 50,000 episodes");
        try (Workspace workspace = new Workspace();
                Engine warm = workspace.coldEngine()) {
            workspace.generate(TABLE, ROWS);
            JsonNode spec = Workspace.spec(TABLE, List.of("state", "action"), 16);
            workspace.pin(warm, spec);
            long files = dataFiles(workspace);
            AtomicInteger episode = new AtomicInteger();
            double[] seconds = Timing.medianSeconds(
                    () -> {
                        try (Engine cold = workspace.coldEngine()) {
                            workspace.pin(cold, spec);
                        }
                    },
                    () -> {
                        ObjectNode edited = (ObjectNode) spec.deepCopy();
                        edited.putObject("curation")
                                .putArray("exclude")
                                .addObject()
                                .put("group", episode.incrementAndGet());
                        if (workspace.pin(warm, edited).numSamples() != ROWS - Workspace.EPISODE_LENGTH) {
                            throw new IllegalStateException("The edit did not remove an episode");
                        }
                    });
            Timing.print("first pin", seconds[0] * 1000, "ms");
            Timing.print("pin after excluding an episode", seconds[1] * 1000, "ms");
            Timing.print("files written to the warehouse, tags aside", (double) (dataFiles(workspace) - files), "");
            Timing.printAtMost("after an edit, to the first", seconds[1] / seconds[0], 0.1);
        }
    }

    private static long dataFiles(Workspace workspace) throws IOException {
        try (Stream<Path> files = Files.walk(workspace.folder().resolve("warehouse"))) {
            return files.filter(file -> Files.isRegularFile(file)
                            && !file.getFileName().toString().startsWith("tag-"))
                    .count();
        }
    }
}
