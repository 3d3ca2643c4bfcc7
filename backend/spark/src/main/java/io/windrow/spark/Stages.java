package io.windrow.spark;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.Folders;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.export.ExportRequest;
import io.windrow.engine.export.Exporter;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.Dav1d;
import io.windrow.engine.media.FrameCache;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.storage.FileTree;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.EngineSettings;
import io.windrow.engine.version.PortableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs the stages of a Spark job inside the engine's class loader: {@code divide} on the driver, {@code work} on the
 * executors, then {@code finish} or {@code abort} on the driver.
 */
public final class Stages implements BiFunction<String, List<String>, List<String>> {
    static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .build();

    private static final String CATALOG = "catalog.";
    private static final String DONE = "_SUCCESS";
    private static final long CACHE_BYTES = 20L << 30;
    private static final EngineSettings READS = new EngineSettings(256 << 20, 4, Long.MAX_VALUE, Integer.MAX_VALUE);

    private final Map<String, String> job;
    private final Map<String, String> catalog = new HashMap<>();
    private final Path scratch;
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();
    private @Nullable Work work;

    private record Outcome(JsonNode result, Map<String, Long> files, Set<String> warnings) {}

    /** @param scratch a folder that is deleted when the process ends */
    public Stages(Map<String, String> job, Path scratch) {
        this.job = job;
        this.scratch = scratch;
        job.forEach((key, value) -> {
            if (key.startsWith(CATALOG)) {
                catalog.put(key.substring(CATALOG.length()), value);
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                Folders.delete(scratch);
            } catch (IOException e) {
                System.err.println("windrow: " + scratch + " could not be deleted: " + e);
            }
        }));
    }

    @Override
    public List<String> apply(String stage, List<String> input) {
        try {
            FileTree output = FileTree.at(setting("output"), catalog);
            return switch (stage) {
                case "divide" -> divide(output);
                case "work" -> work(JSON.readTree(input.get(0)), output);
                case "finish" ->
                    finish(
                            input.stream()
                                    .map(json -> JSON.readValue(json, Outcome.class))
                                    .toList(),
                            output);
                default -> {
                    output.delete();
                    yield List.of();
                }
            };
        } catch (IOException | RuntimeException e) {
            WindrowException failure = WindrowException.from(e, "running " + setting("command"));
            if (failure.code() == ErrorCode.INTERNAL) {
                LoggerFactory.getLogger(Stages.class).error("The stage '{}' failed", stage, e);
            }
            // No cause is attached, because Spark's class loader cannot load the engine's exceptions.
            throw new IllegalArgumentException(
                    failure.code() + ": " + (failure.code() == ErrorCode.INTERNAL ? e : failure.detail()));
        }
    }

    private List<String> divide(FileTree output) throws IOException {
        if (!output.files().isEmpty()
                || output.local().filter(Files::isRegularFile).isPresent()) {
            throw new WindrowException(
                    ErrorCode.ALREADY_EXISTS, "%s is no empty folder. Name a new one.".formatted(output));
        }
        return work().divide(noting()).stream().map(JsonNode::toString).toList();
    }

    private List<String> work(JsonNode task, FileTree output) throws IOException {
        Path folder = Files.createTempDirectory(scratch, "task");
        try {
            JsonNode result = work().run(task, folder, noting());
            return List.of(JSON.writeValueAsString(new Outcome(result, sizes(output.takeAll(folder)), warnings)));
        } finally {
            Folders.delete(folder);
        }
    }

    private List<String> finish(List<Outcome> outcomes, FileTree output) throws IOException {
        Map<String, Long> expected = new HashMap<>();
        outcomes.forEach(outcome -> expected.putAll(outcome.files()));
        outcomes.forEach(outcome -> warnings.addAll(outcome.warnings()));
        if (!sizes(output.files()).entrySet().containsAll(expected.entrySet())) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "The driver does not see the executors' files in %s. Name a folder that all share, or s3://."
                            .formatted(output));
        }
        Path folder = Files.createTempDirectory(scratch, "driver");
        work().finish(outcomes.stream().map(Outcome::result).toList(), folder);
        int files = expected.size() + output.takeAll(folder).size();
        output.take(Files.createFile(folder.resolve(DONE)), DONE);
        return Stream.concat(warnings.stream().sorted(), Stream.of("Files written to %s: %d".formatted(output, files)))
                .toList();
    }

    private static Map<String, Long> sizes(List<FileTree.Entry> files) {
        return files.stream().collect(Collectors.toMap(FileTree.Entry::path, FileTree.Entry::bytes));
    }

    private synchronized Work work() {
        if (work == null) {
            if (catalog.isEmpty()) {
                throw new WindrowException(
                        ErrorCode.INVALID_REQUEST,
                        "No catalog is named. Pass the server's, as in --conf spark.windrow.catalog.warehouse=LOCATION.");
            }
            PortableVersion version =
                    read("manifest", PortableVersion::fromJson, "Save one with: windrow manifest VERSION FILE");
            CacheFolder cache = new CacheFolder(scratch.resolve("cache"), CACHE_BYTES);
            FrameReader frames = new FrameReader(
                    Runtime.getRuntime().availableProcessors(),
                    cache,
                    new FrameCache(scratch.resolve("frames"), 0),
                    Dav1d.find());
            Engine engine = version.engine(new Warehouse(catalog), cache, frames, READS);
            work = setting("command").equals("stats")
                    ? new StatsWork(engine.statistics(), engine.open(version.manifest()))
                    : new ExportWork(
                            new Exporter(engine, frames),
                            version.manifest(),
                            read(
                                    "request",
                                    json -> JSON.readValue(json, ExportRequest.class),
                                    "Give the JSON that the export route takes."));
        }
        return work;
    }

    private <T> T read(String name, Function<String, T> parser, String fix) {
        try {
            return parser.apply(setting(name));
        } catch (JacksonException e) {
            throw new WindrowException(
                    ErrorCode.MALFORMED_REQUEST,
                    "The %s is not valid: %s. %s".formatted(name, e.getOriginalMessage(), fix));
        }
    }

    private String setting(String name) {
        return Objects.requireNonNull(job.get(name), name);
    }

    private Progress noting() {
        return new Progress() {
            @Override
            public void report(long done, long total, String unit) {}

            @Override
            public void warn(String code, String detail) {
                warnings.add("warning: " + code + ": " + detail);
            }

            @Override
            public void checkCancelled() {}
        };
    }
}
