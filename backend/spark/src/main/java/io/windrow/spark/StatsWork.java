package io.windrow.spark;

import io.windrow.engine.job.Progress;
import io.windrow.engine.stats.Statistics;
import io.windrow.engine.version.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Computes statistics, with one Spark task for each column. A column is not split, because sums in another order would
 * round differently.
 */
record StatsWork(Statistics statistics, Samples samples) implements Work {
    @Override
    public List<JsonNode> divide(Progress progress) {
        return Statistics.columnsOf(samples::rows).stream()
                .<JsonNode>map(column -> Stages.JSON.valueToTree(column.name()))
                .toList();
    }

    @Override
    public JsonNode run(JsonNode task, Path folder, Progress progress) {
        return Stages.JSON.valueToTree(statistics.of(all -> samples.rows(List.of(task.asString())), progress));
    }

    @Override
    public void finish(List<JsonNode> results, Path folder) throws IOException {
        ObjectNode stats = Stages.JSON.createObjectNode();
        ObjectNode columns = stats.putObject("columns");
        results.forEach(result -> result.forEachEntry(columns::set));
        Files.writeString(folder.resolve("stats.json"), stats.toPrettyString());
    }
}
