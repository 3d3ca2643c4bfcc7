package io.windrow.spark;

import io.windrow.engine.cache.Folders;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Runs the stages of a {@link Job} inside the engine's class loader. */
public final class Stages implements BiFunction<String, List<String>, List<String>> {
    static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .build();

    private final JobSettings settings;
    /** With a local master, tasks run in the driver's process, and go on after Spark has stopped. They share this lock. */
    private final ReadWriteLock working = new ReentrantReadWriteLock();

    private boolean isAborted;
    private @Nullable Job job;

    /** @param scratch a folder that is deleted when the process ends */
    public Stages(Map<String, String> job, Path scratch) {
        this.settings = new JobSettings(job, scratch);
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
            return switch (stage) {
                case "divide" -> job().divide();
                case "work" -> List.of(work(input.get(0)));
                case "review" -> job().review(input);
                case "finish" -> job().finish();
                default -> {
                    abort();
                    yield List.of();
                }
            };
        } catch (IOException | RuntimeException e) {
            WindrowException failure = WindrowException.from(e, "running " + settings.get("command"));
            if (failure.code() == ErrorCode.INTERNAL) {
                LoggerFactory.getLogger(Stages.class).error("The stage '{}' failed", stage, e);
            }
            // No cause is attached, because Spark's class loader cannot load the engine's exceptions.
            throw new IllegalArgumentException(
                    failure.code() + ": " + (failure.code() == ErrorCode.INTERNAL ? e : failure.detail()));
        }
    }

    private String work(String task) throws IOException {
        working.readLock().lock();
        try {
            if (isAborted) {
                throw new WindrowException(ErrorCode.CONFLICT, "Another task has failed the job.");
            }
            return job().work(task);
        } finally {
            working.readLock().unlock();
        }
    }

    /** Waits for this process's tasks, which would otherwise write files after the clean-up. */
    private void abort() throws IOException {
        working.writeLock().lock();
        try {
            isAborted = true;
            job().abort();
        } finally {
            working.writeLock().unlock();
        }
    }

    private synchronized Job job() throws IOException {
        if (job == null) {
            job = settings.get("command").equals("import") ? new ImportJob(settings) : new FolderJob(settings);
        }
        return job;
    }
}
