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

/** Exports a version, computes its statistics, or imports raw recordings, on Spark. */
public final class WindrowSpark {
    private static final String USAGE = """
            Use: spark-submit --conf spark.windrow.catalog.warehouse=LOCATION windrow-spark.jar COMMAND
              export MANIFEST FOLDER [REQUEST]   REQUEST is an export's JSON; by default {"format": "parquet"}
              stats MANIFEST FOLDER              writes FOLDER/stats.json
              import SOURCE TABLE [REQUEST]      of raw recordings; REQUEST is JSON with any of format, mode and options""";
    private static final Map<String, Integer> MOST_ARGUMENTS = Map.of("export", 4, "stats", 3, "import", 4);

    private WindrowSpark() {}

    public static void main(String[] arguments) {
        if (arguments.length < 3 || arguments.length > MOST_ARGUMENTS.getOrDefault(arguments[0], 0)) {
            exit(USAGE);
        }
        SparkConf settings = new SparkConf().setIfMissing("spark.app.name", "Windrow " + arguments[0]);
        try {
            Map<String, String> job = new HashMap<>();
            Stream.of(settings.getAllWithPrefix("spark.windrow."))
                    .forEach(setting -> job.put(setting._1(), setting._2()));
            job.put("command", arguments[0]);
            if (arguments[0].equals("import")) {
                job.putAll(Map.of("source", absolute(arguments[1]), "table", arguments[2], "request", "{}"));
            } else {
                job.put("manifest", Files.readString(Path.of(arguments[1])));
                job.putAll(Map.of("output", absolute(arguments[2]), "request", "{\"format\": \"parquet\"}"));
            }
            if (arguments.length > 3) {
                job.put("request", arguments[3]);
            }
            run(settings, job);
        } catch (IOException e) {
            exit("The manifest '%s' cannot be read: %s. Save one with: windrow manifest VERSION FILE"
                    .formatted(arguments[1], e));
        } catch (IllegalArgumentException | SparkException e) {
            exit(String.valueOf(e.getMessage()));
        }
    }

    private static String absolute(String location) {
        return location.contains(":/")
                ? location
                : Path.of(location).toAbsolutePath().toString();
    }

    private static void run(SparkConf settings, Map<String, String> job) throws SparkException {
        List<String> tasks = IsolatedEngine.call(job, "divide", List.of());
        boolean finished = false;
        try {

            try (JavaSparkContext spark = new JavaSparkContext(settings)) {
                Broadcast<Map<String, String>> shared = spark.broadcast(job);
                while (!tasks.isEmpty()) {
                    List<String> results = spark.parallelize(tasks, tasks.size())
                            .flatMap(task -> IsolatedEngine.call(shared.value(), "work", List.of(task))
                                    .iterator())
                            .collect();
                    tasks = IsolatedEngine.call(job, "review", results);
                }
            }
            IsolatedEngine.call(job, "finish", List.of()).forEach(System.out::println);
            finished = true;
        } finally {
            // Other processes' executors have been stopped by now, and the stage waits for tasks in this one.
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
