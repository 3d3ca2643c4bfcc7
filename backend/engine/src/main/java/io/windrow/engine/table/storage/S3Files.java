package io.windrow.engine.table.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileIOLoader;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.SeekableInputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;

/** Paimon's files on S3, through the AWS SDK. A commit is a conditional PUT, so two writers cannot both win. */
public final class S3Files implements FileIO {
    private static final long serialVersionUID = 1;
    static final int PRECONDITION_FAILED = 412;
    private static final int PAGE = 1000;

    private @Nullable S3Settings settings;

    /** Paimon's service loader finds the file system through this class. */
    public static final class Loader implements FileIOLoader {
        private static final long serialVersionUID = 1;

        @Override
        public String getScheme() {
            return "s3";
        }

        @Override
        public FileIO load(Path path) {
            return new S3Files();
        }
    }

    private record Status(Path getPath, long getLen, boolean isDir, long getModificationTime) implements FileStatus {
        static Status ofFolder(S3Key folder) {
            return new Status(folder.path(), 0, true, 0);
        }
    }

    @Override
    public boolean isObjectStore() {
        return true;
    }

    @Override
    public void configure(CatalogContext context) {
        settings = S3Settings.of(context.options().toMap());
    }

    private S3Key at(Path path) {
        return S3Key.of(Objects.requireNonNull(settings).client(), path);
    }

    /** To save a call, a missing object is reported by the first read. */
    @Override
    public SeekableInputStream newInputStream(Path path) {
        return new S3Input(at(path));
    }

    @Override
    public PositionOutputStream newOutputStream(Path path, boolean overwrite) throws IOException {
        if (!overwrite && file(at(path)) != null) {
            throw new IOException(path + " already exists");
        }
        return new S3Output(at(path), Objects.requireNonNull(settings).partBytes());
    }

    @Override
    public boolean tryToWriteAtomic(Path path, String content) throws IOException {
        S3Key object = at(path);
        try {
            object.call(s3 -> s3.putObject(
                    request -> request.bucket(object.bucket()).key(object.key()).ifNoneMatch("*"),
                    RequestBody.fromString(content)));
            return true;
        } catch (StoreFailure e) {
            if (e.status != PRECONDITION_FAILED) {
                throw e;
            }
            // The existing object may come from this call's own first attempt, whose answer was lost.
            try (InputStream stored = newInputStream(path)) {
                return content.equals(new String(stored.readAllBytes(), UTF_8));
            }
        }
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        FileStatus status = find(at(path));
        if (status == null) {
            throw new FileNotFoundException(path.toString());
        }
        return status;
    }

    @Override
    public boolean exists(Path path) throws IOException {
        return find(at(path)) != null;
    }

    private static @Nullable FileStatus find(S3Key place) throws IOException {
        FileStatus file = file(place);
        if (file != null) {
            return file;
        }
        ListObjectsV2Response first = page(place, null, 1, null);
        return place.key().isEmpty() || !first.contents().isEmpty() ? Status.ofFolder(place) : null;
    }

    private static @Nullable FileStatus file(S3Key object) throws IOException {
        if (object.key().isEmpty()) {
            return null;
        }
        try {
            HeadObjectResponse head = object.call(s3 ->
                    s3.headObject(request -> request.bucket(object.bucket()).key(object.key())));
            return Objects.toString(head.contentType(), "").contains("directory")
                    ? null
                    : new Status(
                            object.path(),
                            head.contentLength(),
                            false,
                            head.lastModified().toEpochMilli());
        } catch (FileNotFoundException e) {
            return null;
        }
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        return list(at(path), "/");
    }

    @Override
    public FileStatus[] listFiles(Path path, boolean recursive) throws IOException {
        return Stream.of(list(at(path), recursive ? null : "/"))
                .filter(status -> !status.isDir())
                .toArray(FileStatus[]::new);
    }

    private static FileStatus[] list(S3Key folder, @Nullable String delimiter) throws IOException {
        List<FileStatus> found = new ArrayList<>();
        for (ListObjectsV2Response page : pages(folder, delimiter)) {
            page.commonPrefixes().forEach(inner -> found.add(Status.ofFolder(folder.other(inner.prefix()))));
            page.contents().stream()
                    .filter(object -> !object.key().endsWith("/"))
                    .forEach(object -> found.add(new Status(
                            folder.other(object.key()).path(),
                            object.size(),
                            false,
                            object.lastModified().toEpochMilli())));
        }
        return found.toArray(FileStatus[]::new);
    }

    private static List<ListObjectsV2Response> pages(S3Key folder, @Nullable String delimiter) throws IOException {
        List<ListObjectsV2Response> pages = new ArrayList<>();
        String next = null;
        do {
            ListObjectsV2Response page = page(folder, delimiter, PAGE, next);
            pages.add(page);
            next = page.isTruncated() ? page.nextContinuationToken() : null;
        } while (next != null);
        return pages;
    }

    private static ListObjectsV2Response page(
            S3Key folder, @Nullable String delimiter, int size, @Nullable String token) throws IOException {
        return folder.call(s3 -> s3.listObjectsV2(request -> request.bucket(folder.bucket())
                .prefix(folder.prefix())
                .delimiter(delimiter)
                .maxKeys(size)
                .continuationToken(token)));
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        S3Key place = at(path);
        List<String> keys = List.of(place.key());
        if (file(place) == null) {
            keys = pages(place, null).stream()
                    .flatMap(page -> page.contents().stream())
                    .flatMap(object -> withFolders(object.key(), place.prefix()))
                    .distinct()
                    .sorted(Comparator.reverseOrder())
                    .toList();
            if (!recursive && keys.stream().anyMatch(key -> !key.equals(place.prefix()))) {
                throw new IOException(path + " is not empty");
            }
        }
        for (String key : keys) {
            place.call(s3 ->
                    s3.deleteObject(request -> request.bucket(place.bucket()).key(key)));
        }
        return !keys.isEmpty();
    }

    /** Some stores keep a folder that has been emptied, until its own key is deleted. */
    private static Stream<String> withFolders(String key, String prefix) {
        return IntStream.rangeClosed(prefix.length(), key.length())
                .filter(end -> end == key.length() || key.startsWith("/", end - 1))
                .mapToObj(end -> key.substring(0, end));
    }

    /** An empty object whose key ends in a slash stands for the folder, as it does for Hadoop. */
    @Override
    public boolean mkdirs(Path path) throws IOException {
        S3Key folder = at(path);
        if (!folder.key().isEmpty()) {
            folder.call(s3 ->
                    s3.putObject(request -> request.bucket(folder.bucket()).key(folder.prefix()), RequestBody.empty()));
        }
        return true;
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        throw new IOException("Windrow renames nothing on S3, so %s cannot become %s".formatted(from, to));
    }
}
