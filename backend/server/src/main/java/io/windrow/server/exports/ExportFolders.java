package io.windrow.server.exports;

import io.windrow.engine.cache.Folders;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.storage.FileTree;
import io.windrow.server.http.Ids;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.startup.Home;
import io.windrow.server.startup.SharedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Holds finished exports, each in a folder named after the attempt that made it. */
@Component
class ExportFolders {
    private static final String FOLDER = "exports";
    private static final Pattern NAME = Pattern.compile("\\.?(" + Ids.UUID_TEXT + ")(?:\\.(\\d{1,9}))?");

    private final Path scratch;
    private final SharedFolder shared;
    private final JdbcClient database;
    private final Jobs jobs;

    ExportFolders(Home home, SharedFolder shared, JdbcClient database, Jobs jobs) {
        this.scratch = home.folder().resolve(FOLDER);
        this.shared = shared;
        this.database = database;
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
                database.sql("insert into export (id, folder) values (?, ?)")
                        .params(job.id(), name)
                        .update();
                return result.apply(files);
            });
        } finally {
            Folders.delete(unfinished);
        }
    }

    FileTree find(String id) throws IOException {
        String name = stored(id, "select folder from export where id = ?");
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
        String name = stored(id, "delete from export where id = ? returning folder");
        for (FileTree exports : shared.everywhere(FOLDER)) {
            exports.below(name).delete();
        }
    }

    private String stored(String id, String query) {
        return Ids.find(
                "export",
                id,
                key -> database.sql(query).param(key).query(String.class).optional(),
                "Exports are kept for 7 days. Export the version again.");
    }

    /** Removes old exports and what dead attempts left. A folder of a job that is not this database's is another's. */
    @Scheduled(initialDelayString = "2s", fixedDelayString = Jobs.SWEEP_INTERVAL)
    void sweep() throws IOException {
        database.sql("delete from export where created_at < now() - interval '7 days'")
                .update();
        Set<@Nullable String> kept =
                database.sql("select folder from export").query(String.class).set();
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
        // The row is looked for last, since the attempt may commit until it is no longer live.
        return !jobs.isLive(job, Integer.parseInt(Objects.toString(attempt.group(2), "0")))
                && database.sql(
                                "select exists (select from job where id = ?) and not exists (select from export where folder = ?)")
                        .params(job, name)
                        .query(Boolean.class)
                        .single();
    }
}
