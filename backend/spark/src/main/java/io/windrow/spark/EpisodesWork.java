package io.windrow.spark;

import io.windrow.engine.export.LeRobotParts;
import io.windrow.engine.job.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Exports a LeRobot folder, with one Spark task for an episode, or for several where there are very many. */
record EpisodesWork(LeRobotParts parts) implements Work {
    @Override
    public List<JsonNode> divide(Progress progress) {
        return IntStream.range(0, parts.count())
                .<JsonNode>mapToObj(Stages.JSON::valueToTree)
                .toList();
    }

    @Override
    public JsonNode run(JsonNode task, Path folder, Progress progress) {
        return Stages.JSON.valueToTree(parts.write(task.asInt(), folder, progress));
    }

    @Override
    public void finish(List<JsonNode> results, Path folder) throws IOException {
        List<LeRobotParts.Written> written = results.stream()
                .map(result -> Stages.JSON.treeToValue(result, LeRobotParts.Written.class))
                .toList();
        parts.finish(written, folder, Progress.NONE);
    }
}
