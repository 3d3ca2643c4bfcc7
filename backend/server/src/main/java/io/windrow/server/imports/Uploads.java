package io.windrow.server.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.cache.Folders;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.value.Wording;
import io.windrow.server.http.Clock;
import io.windrow.server.http.Ids;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.startup.Home;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Holds files that a browser sends, until they have been imported. Each upload is a folder. */
@Component
class Uploads {
    private static final Duration LIFETIME = Duration.ofDays(1);
    private static final int LONGEST_NAME_BYTES = 255;
    private static final int LONGEST_PATH = 1000;

    private final Path root;
    private final long maxFileBytes;

    /** @param source what an import names it by */
    record Upload(UUID id, String source) {}

    Uploads(Home home, WindrowSettings settings) {
        this.root = folder(home);
        this.maxFileBytes = settings.limits().uploadSize().toBytes();
    }

    static Path folder(Home home) {
        return Imports.stagingFolder(home).resolve("uploads");
    }

    Upload create() throws IOException {
        UUID id = UUID.randomUUID();
        Files.createDirectories(root.resolve(id.toString()));
        return new Upload(id, Sources.UPLOAD + id);
    }

    /** The file appears whole or not at all. */
    void put(String id, String path, InputStream body, long declaredLength) throws IOException {
        Path upload = find(id);
        Path file = within(upload, path);
        requireWithinLimit(path, declaredLength);
        // Imports pass over names with a leading dot.
        Path unfinished = upload.resolve("." + UUID.randomUUID());
        try {
            try (OutputStream out = Files.newOutputStream(unfinished)) {
                byte[] buffer = new byte[1 << 16];
                long length = 0;
                for (int count = read(body, buffer, path); count >= 0; count = read(body, buffer, path)) {
                    length += count;
                    requireWithinLimit(path, length);
                    out.write(buffer, 0, count);
                }
            }
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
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
        Folders.delete(find(id));
    }

    /** Starts the lifetime of a source anew, if it is an upload that exists. */
    void keepAlive(String source) {
        if (source.startsWith(Sources.UPLOAD)) {
            String id = source.substring(Sources.UPLOAD.length()).split("/", 2)[0];
            var unused = find(id).toFile().setLastModified(Clock.now().toEpochMilli());
        }
    }

    @Scheduled(initialDelayString = "1m", fixedDelayString = "1h")
    void expire() throws IOException {
        try (Stream<Path> uploads = Files.list(Files.createDirectories(root))) {
            for (Path upload : uploads.toList()) {
                if (Files.getLastModifiedTime(upload)
                        .toInstant()
                        .isBefore(Clock.now().minus(LIFETIME))) {
                    Folders.delete(upload);
                }
            }
        }
    }

    private Path find(String id) {
        return Ids.find(
                "upload",
                id,
                key -> Optional.of(root.resolve(key.toString())).filter(Files::isDirectory),
                "Uploads expire after a day. Start a new one.");
    }

    private static Path within(Path upload, String path) {
        boolean plain = path.length() <= LONGEST_PATH
                && Stream.of(path.split("/", -1))
                        .allMatch(name -> !name.matches("\\.{0,2}")
                                && name.getBytes(UTF_8).length <= LONGEST_NAME_BYTES
                                && name.chars().noneMatch(letter -> letter == '\\' || Character.isISOControl(letter)));
        if (!plain) {
            throw badPath(path, "Give a relative path with '/' between its names, and no '.' or '..'.");
        }
        Path file;
        try {
            file = upload.resolve(path);
        } catch (InvalidPathException e) {
            throw badPath(
                    path,
                    "The server's file names cannot hold it. Rename the file, or run the server in a UTF-8 locale.");
        }
        if (Files.isDirectory(file)
                || Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
                        .anyMatch(Files::isRegularFile)) {
            throw badPath(path, "The upload would then have a file and a folder of one name. Rename one.");
        }
        return file;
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
