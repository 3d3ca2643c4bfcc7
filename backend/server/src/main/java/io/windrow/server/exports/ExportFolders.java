package io.windrow.server.exports;

import io.windrow.engine.cache.Folders;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import io.windrow.server.http.Clock;
import io.windrow.server.http.Ids;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.startup.Home;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Holds finished exports, each in a folder named after its job. */
@Component
class ExportFolders {
    private static final Duration LIFETIME = Duration.ofDays(7);
    private static final Pattern UNFINISHED = Pattern.compile("\\.(.{36})\\.(\\d+)");

    private final Path root;
    private final Jobs jobs;

    ExportFolders(Home home, Jobs jobs) {
        this.root = home.folder().resolve("exports");
        this.jobs = jobs;
    }

    /** The folder appears whole or not at all. One that an earlier attempt finished is kept. */
    Path create(JobContext job, Consumer<Path> fill) throws IOException {
        Path folder = root.resolve(job.id().toString());
        if (Files.exists(folder)) {
            return folder;
        }
        Path unfinished = Files.createDirectories(root.resolve("." + job.id() + "." + job.attempt()));
        try {
            fill.accept(unfinished);
            for (String name : names(unfinished)) {
                try (FileChannel file = FileChannel.open(unfinished.resolve(name), StandardOpenOption.WRITE)) {
                    file.force(true);
                }
            }
            job.progress().checkCancelled();
            return Files.move(unfinished, folder, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Folders.delete(unfinished);
        }
    }

    Path find(String id) {
        return Ids.find(
                "export",
                id,
                key -> Optional.of(root.resolve(key.toString())).filter(Files::isDirectory),
                "Exports are kept for 7 days. Export the version again.");
    }

    Path file(String id, String name) {
        Path folder = find(id);
        try {
            Path file = folder.resolve(name).normalize();
            if (file.startsWith(folder) && Files.isRegularFile(file)) {
                return file;
            }
        } catch (InvalidPathException e) {
            throw noFile(id, name);
        }
        throw noFile(id, name);
    }

    private static WindrowException noFile(String id, String name) {
        return new WindrowException(
                ErrorCode.NOT_FOUND,
                "Export %s has no file '%s'. Its job's result lists them.".formatted(id, Wording.brief(name)));
    }

    static List<String> names(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString().replace('\\', '/'))
                    .sorted()
                    .toList();
        }
    }

    @Scheduled(initialDelayString = "1m", fixedDelayString = "1h")
    void expire() throws IOException {
        try (Stream<Path> folders = Files.list(Files.createDirectories(root))) {
            for (Path folder : folders.toList()) {
                Matcher attempt = UNFINISHED.matcher(String.valueOf(folder.getFileName()));
                if (attempt.matches()
                        ? !jobs.isLive(UUID.fromString(attempt.group(1)), Integer.parseInt(attempt.group(2)))
                        : Files.getLastModifiedTime(folder)
                                .toInstant()
                                .isBefore(Clock.now().minus(LIFETIME))) {
                    Folders.delete(folder);
                }
            }
        }
    }
}
