package io.windrow.spark;

import io.windrow.engine.job.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What a command does. Tasks and their results are JSON, since they travel between processes. */
interface Work {
    /** On the driver. */
    List<JsonNode> divide(Progress progress);

    /** On an executor. It may run twice, and leaves its files in the folder. */
    JsonNode run(JsonNode task, Path folder, Progress progress);

    /** On the driver, with the tasks' results in order. It may add files to the folder. */
    default void finish(List<JsonNode> results, Path folder) throws IOException {}
}
