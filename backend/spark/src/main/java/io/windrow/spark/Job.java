package io.windrow.spark;

import java.io.IOException;
import java.util.List;

/**
 * One command of the Spark job. Only {@link #work} runs on the executors. Tasks and their results are JSON, because they
 * travel between processes.
 */
interface Job {
    List<String> divide() throws IOException;

    /** Spark may run a task twice. */
    String work(String task) throws IOException;

    /** Takes the results of the tasks that were listed last, in order, and lists any that must follow. */
    List<String> review(List<String> results) throws IOException;

    /** Returns the lines to print. */
    List<String> finish() throws IOException;

    void abort() throws IOException;
}
