package io.windrow.server.exports;

import io.windrow.engine.cache.Folders;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.storage.FileTree;
import io.windrow.server.http.Clock;
import io.windrow.server.http.Ids;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.startup.Home;
import io.windrow.server.startup.SharedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Holds finished exports, each in a folder named after the attempt that made it. */
@Component
public class ExportFolders {
    private static final String FOLDER = "exports";
    private static final Pattern NAME = Pattern.compile("\\.?(" + Ids.UUID_TEXT + ")(?:\\.(\\d{1,9}))?");

    private final Path scratch;
    private final SharedFolder shared;
    private final ExportRepository repository;
    private final Jobs jobs;
    private final Duration retention;

    ExportFolders(Home home, SharedFolder shared, ExportRepository repository, Jobs jobs, WindrowSettings settings) {
        this.retention = settings.retention().exports();
        this.scratch = home.folder().resolve(FOLDER);
        this.shared = shared;
        this.repository = repository;
        this.jobs = jobs;
    }

    /** Fills a folder and ends the job with what {@code result} makes of its files. Only then does the export exist. */
    <R> R create(JobContext job, Consumer<Path> fill, Function<List<FileTree.Entry>, R> result) throws IOException {
        String name = job.id() + "." + job.attempt();
        Path unfinished = Files.createDirectories(scratch.resolve("." + name));
        try {
            fill.accept(unfinished);
            job.progress().checkCancelled();
            List<FileTree.Entry> files = shared.below(FOLDER).below(name).takeAll(unfinished);
            return job.commit(() -> {
                repository.saveAndFlush(new ExportRow(job.id(), name));
                return result.apply(files);
            });
        } finally {
            Folders.delete(unfinished);
        }
    }

    FileTree find(String id) throws IOException {
        String name = folderOf(id, repository::findById);
        for (FileTree exports : shared.everywhere(FOLDER)) {
            if (!exports.below(name).isAbsent()) {
                return exports.below(name);
            }
        }
        throw new WindrowException(
                ErrorCode.NOT_FOUND,
                "The files of export %s are not in %s. Export the version again, and give all replicas one windrow.shared-folder."
                        .formatted(id, shared.below(FOLDER)));
    }

    void delete(String id) throws IOException {
        String name = folderOf(id, key -> repository.findById(key).filter(row -> repository.remove(key) == 1));
        for (FileTree exports : shared.everywhere(FOLDER)) {
            exports.below(name).delete();
        }
    }

    private static String folderOf(String id, Function<UUID, Optional<ExportRow>> finder) {
        return Ids.find("export", id, finder, "It may have expired. Export the version again.")
                .folder();
    }

    /**
     * Removes expired exports and the leftovers of dead attempts. A folder whose job is unknown belongs to another
     * installation, and stays.
     */
    @Scheduled(initialDelayString = "2s", fixedDelayString = Jobs.SWEEP_INTERVAL)
    void sweep() throws IOException {
        deleteMadeBefore(Clock.now().minus(retention));
    }

    public long bytes() throws IOException {
        return shared.bytes(FOLDER);
    }

    /** Deletes the exports that were finished before a time. */
    public void deleteMadeBefore(Instant time) throws IOException {
        repository.deleteMadeBefore(time);
        Set<String> kept = repository.findAll().stream().map(ExportRow::folder).collect(Collectors.toSet());
        for (FileTree exports : shared.everywhere(FOLDER)) {
            for (String name : exports.folders()) {
                if (!kept.contains(name) && isAbandoned(name)) {
                    exports.below(name).delete();
                }
            }
        }
    }

    private boolean isAbandoned(String name) {
        Matcher attempt = NAME.matcher(name);
        if (!attempt.matches()) {
            return false;
        }
        UUID job = UUID.fromString(attempt.group(1));
        // The export's row is checked last, since a live attempt could still commit it.
        return !jobs.isLive(job, Integer.parseInt(Objects.toString(attempt.group(2), "0")))
                && jobs.exists(job)
                && !repository.existsByFolder(name);
    }
}
