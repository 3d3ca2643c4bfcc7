package io.windrow.spark;

import io.windrow.engine.job.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * The steps of one command of the Spark job. Tasks and their results are JSON, because they travel between processes.
 */
interface Work {
    /** Lists the tasks. It runs on the driver. */
    List<JsonNode> divide(Progress progress);

    /** Runs one task on an executor, and leaves its files in the folder. Spark may run a task twice. */
    JsonNode run(JsonNode task, Path folder, Progress progress);

    /** Runs last, on the driver, with the tasks' results in order. It may add files to the folder. */
    default void finish(List<JsonNode> results, Path folder) throws IOException {}
}
