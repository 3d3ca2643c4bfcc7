package io.windrow.server.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.cache.Folders;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.table.storage.FileTree;
import io.windrow.engine.value.Wording;
import io.windrow.server.http.Clock;
import io.windrow.server.http.Ids;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.postgres.DiskReserve;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.startup.Home;
import io.windrow.server.startup.SharedFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Holds files that a browser sends, until they have been imported. Each upload is a folder. */
@Component
public class Uploads {
    public static final String FOLDER = "staging/uploads";

    // The name starts with a dot, so imports skip this file.
    private static final String LAST_USE = ".used";
    /** An upload that was touched this recently may still be arriving. */
    private static final Duration ARRIVING = Duration.ofMinutes(1);

    private static final int LONGEST_NAME_BYTES = 255;
    private static final int LONGEST_PATH = 1000;

    private final SharedFolder shared;
    private final Path scratch;
    private final long maxFileBytes;
    private final DiskReserve disk;
    private final Duration retention;
    private final Jobs jobs;

    /** @param source what an import names it by */
    record Upload(UUID id, String source) {}

    Uploads(Home home, SharedFolder shared, WindrowSettings settings, DiskReserve disk, Jobs jobs) throws IOException {
        this.jobs = jobs;
        this.retention = settings.retention().uploads();
        this.disk = disk;
        this.shared = shared;
        this.scratch = Imports.stagingFolder(home).resolve(".arriving");
        this.maxFileBytes = settings.limits().uploadSize().toBytes();
        Folders.delete(scratch);
    }

    Upload create() throws IOException {
        UUID id = UUID.randomUUID();
        markUsed(shared.below(FOLDER).below(id.toString()));
        return new Upload(id, Sources.UPLOAD + id);
    }

    private void markUsed(FileTree upload) throws IOException {
        upload.take(Files.createFile(scratchFile()), LAST_USE);
    }

    private Path scratchFile() throws IOException {
        return Files.createDirectories(scratch).resolve(UUID.randomUUID().toString());
    }

    /** The file appears whole or not at all. */
    void put(String id, String path, InputStream body, long declaredLength) throws IOException {
        FileTree upload = find(id);
        requireFree(upload, path);
        requireWithinLimit(path, declaredLength);
        disk.require(Math.max(0, declaredLength));
        Path unfinished = scratchFile();
        try {
            try (OutputStream out = Files.newOutputStream(unfinished)) {
                byte[] buffer = new byte[1 << 16];
                long length = 0;
                for (int count = read(body, buffer, path); count >= 0; count = read(body, buffer, path)) {
                    length += count;
                    requireWithinLimit(path, length);
                    disk.require(count);
                    out.write(buffer, 0, count);
                }
            }
            upload.take(unfinished, path);
        } finally {
            Files.deleteIfExists(unfinished);
        }
    }

    private static int read(InputStream body, byte[] buffer, String path) {
        try {
            return body.read(buffer);
        } catch (IOException e) {
            throw new WindrowException(
                    ErrorCode.MALFORMED_REQUEST, "The upload of '%s' broke off. Send it again.".formatted(path), e);
        }
    }

    void delete(String id) throws IOException {
        find(id).delete();
    }

    /** Restarts an upload's lifetime. It does nothing if the source is not an upload. */
    void keepAlive(String source) {
        idIn(source).ifPresent(id -> {
            try {
                markUsed(find(id));
            } catch (IOException e) {
                throw WindrowException.from(e, "keeping upload " + id);
            }
        });
    }

    static Optional<String> idIn(String source) {
        return Optional.of(source)
                .filter(given -> given.startsWith(Sources.UPLOAD))
                .map(upload -> upload.substring(Sources.UPLOAD.length()).split("/", 2)[0]);
    }

    /** What a person would call a source. An upload is called by the names of its files, not by its id. */
    String describe(String source) {
        Optional<String> id = idIn(source);
        if (id.isEmpty()) {
            return source;
        }
        String path =
                source.substring(Sources.UPLOAD.length() + id.get().length()).replaceAll("^/|/$", "");
        if (!path.isEmpty()) {
            return path;
        }
        try {
            List<String> names = shared.below(FOLDER).below(id.get()).files().stream()
                    .map(FileTree.Entry::path)
                    .filter(name -> !name.equals(LAST_USE))
                    .sorted()
                    .toList();
            return names.size() < 2
                    ? names.stream().findFirst().orElse("an upload")
                    : "%s and %d more".formatted(names.get(0), names.size() - 1);
        } catch (IOException e) {
            throw WindrowException.from(e, "listing an upload");
        }
    }

    public long bytes() throws IOException {
        return shared.bytes(FOLDER);
    }

    /** Deletes every upload that is not arriving, and that no import is waiting for. */
    public void deleteIdle() throws IOException {
        deleteUnusedFor(ARRIVING);
    }

    @Scheduled(initialDelayString = "1m", fixedDelayString = "1h")
    void expire() throws IOException {
        deleteUnusedFor(retention);
    }

    private void deleteUnusedFor(Duration time) throws IOException {
        Instant oldest = Clock.now().minus(time);
        for (FileTree uploads : shared.everywhere(FOLDER)) {
            for (String id : uploads.folders()) {
                List<FileTree.Entry> files = uploads.below(id).files();
                // An upload with no file at all is still being created.
                if (!files.isEmpty()
                        && files.stream().allMatch(file -> file.modified().isBefore(oldest))
                        && jobs.openUsing(Sources.UPLOAD + id).isEmpty()) {
                    uploads.below(id).delete();
                }
            }
        }
    }

    private FileTree find(String id) {
        return Ids.find(
                "upload",
                id,
                key -> Optional.of(shared.below(FOLDER).below(key.toString())).filter(Uploads::exists),
                "It may have expired. Send the files again.");
    }

    private static boolean exists(FileTree upload) {
        try {
            return !upload.isAbsent();
        } catch (IOException e) {
            throw WindrowException.from(e, "looking for an upload");
        }
    }

    private static void requireFree(FileTree upload, String path) throws IOException {
        boolean plain = path.length() <= LONGEST_PATH
                && Sources.isPlainPath(path)
                && Stream.of(path.split("/", -1))
                        .allMatch(name -> name.getBytes(UTF_8).length <= LONGEST_NAME_BYTES
                                && name.chars().noneMatch(letter -> letter == '\\' || Character.isISOControl(letter)));
        if (!plain) {
            throw badPath(path, "Give a relative path with '/' between its names, and no '.' or '..'.");
        }
        boolean clashes;
        try {
            clashes = !upload.below(path).isAbsent() && upload.file(path).isEmpty();
        } catch (InvalidPathException e) {
            throw badPath(
                    path,
                    "The server's file names cannot hold it. Rename the file, or run the server in a UTF-8 locale.");
        }
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            clashes |= upload.file(path.substring(0, slash)).isPresent();
        }
        if (clashes) {
            throw badPath(path, "The upload would then have a file and a folder of one name. Rename one.");
        }
    }

    private static WindrowException badPath(String path, String fix) {
        return new WindrowException(ErrorCode.INVALID_REQUEST, "path is '%s'. %s".formatted(Wording.brief(path), fix));
    }

    private void requireWithinLimit(String path, long bytes) {
        if (bytes > maxFileBytes) {
            throw new WindrowException(
                    ErrorCode.TOO_LARGE,
                    "'%s' is larger than the %d bytes that windrow.limits.upload-size allows. Put it below an import root."
                            .formatted(path, maxFileBytes));
        }
    }
}
