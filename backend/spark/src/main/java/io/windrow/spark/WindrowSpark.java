package io.windrow.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** Exports a version, or computes its statistics, with a Spark task for each file or column. */
public final class WindrowSpark {
    private static final String USAGE = """
            Use: spark-submit --conf spark.windrow.catalog.warehouse=LOCATION windrow-spark.jar COMMAND
              export MANIFEST FOLDER [REQUEST]   REQUEST is an export's JSON; by default {"format": "parquet"}
              stats MANIFEST FOLDER              writes FOLDER/stats.json""";

    private WindrowSpark() {}

    public static void main(String[] arguments) {
        boolean exports = arguments.length > 0 && arguments[0].equals("export");
        if (exports
                ? arguments.length < 3 || arguments.length > 4
                : arguments.length != 3 || !arguments[0].equals("stats")) {
            exit(USAGE);
        }
        SparkConf settings = new SparkConf().setIfMissing("spark.app.name", "Windrow " + arguments[0]);
        try {
            Map<String, String> job = new HashMap<>();
            Stream.of(settings.getAllWithPrefix("spark.windrow."))
                    .forEach(setting -> job.put(setting._1(), setting._2()));
            job.put("command", arguments[0]);
            job.put("manifest", Files.readString(Path.of(arguments[1])));
            job.put(
                    "output",
                    arguments[2].contains(":/")
                            ? arguments[2]
                            : Path.of(arguments[2]).toAbsolutePath().toString());
            job.put("request", arguments.length > 3 ? arguments[3] : "{\"format\": \"parquet\"}");
            run(settings, job);
        } catch (IOException e) {
            exit("The manifest '%s' cannot be read: %s. Save one with: windrow manifest VERSION FILE"
                    .formatted(arguments[1], e));
        } catch (IllegalArgumentException | SparkException e) {
            exit(String.valueOf(e.getMessage()));
        }
    }

    private static void run(SparkConf settings, Map<String, String> job) throws SparkException {
        List<String> tasks = IsolatedEngine.call(job, "divide", List.of());
        boolean finished = false;
        try {
            List<String> results;
            try (JavaSparkContext spark = new JavaSparkContext(settings)) {
                Broadcast<Map<String, String>> shared = spark.broadcast(job);
                results = spark.parallelize(tasks, Math.max(1, tasks.size()))
                        .flatMap(task -> IsolatedEngine.call(shared.value(), "work", List.of(task))
                                .iterator())
                        .collect();
            }
            IsolatedEngine.call(job, "finish", results).forEach(System.out::println);
            finished = true;
        } finally {
            // The executors have stopped by now, so none writes into the folder again.
            if (!finished) {
                var unused = IsolatedEngine.call(job, "abort", List.of());
            }
        }
    }

    private static void exit(String message) {
        System.err.println("windrow: " + message);
        System.exit(1);
    }
}
