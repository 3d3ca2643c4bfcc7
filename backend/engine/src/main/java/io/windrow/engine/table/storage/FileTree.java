package io.windrow.engine.table.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A folder on this machine or in an object store. Paths are relative and use {@code /}. */
public interface FileTree {
    record Entry(String path, long bytes, Instant modified) {}

    /** Opens a path or a URL. The options are Paimon's, such as {@code s3.endpoint}. */
    static FileTree at(String location, Map<String, String> options) {
        if (location.startsWith("file:")) {
            return of(Path.of(location.replaceFirst("^file:/*", "/")));
        }
        return location.contains("://") ? RemoteTree.at(location, options) : of(Path.of(location));
    }

    static FileTree of(Path folder) {
        return new LocalTree(folder.toAbsolutePath());
    }

    FileTree below(String path);

    /** The folder's path, or empty if it is in an object store. */
    Optional<Path> local();

    /** All files at any depth, in no order; none if the folder is absent. */
    List<Entry> files() throws IOException;

    /** The size of all files at any depth. */
    default long bytes() throws IOException {
        return files().stream().mapToLong(Entry::bytes).sum();
    }

    /** The files directly in it. */
    List<Entry> ownFiles() throws IOException;

    /** The names of the folders directly in it. */
    List<String> folders() throws IOException;

    Optional<Entry> file(String path) throws IOException;

    boolean isAbsent() throws IOException;

    /** Opens a file. Skipping bytes in the stream does not fetch them. */
    InputStream open(String path) throws IOException;

    /** Moves a local file in. It appears whole or not at all, and is durable afterwards. */
    void take(Path file, String path) throws IOException;

    /** Removes the folder with all that is in it, if it exists. */
    void delete() throws IOException;

    /** Moves in each file of a local folder, and lists them by name. */
    default List<Entry> takeAll(Path folder) throws IOException {
        List<Entry> files = of(folder).files().stream()
                .sorted(Comparator.comparing(Entry::path))
                .toList();
        for (Entry file : files) {
            take(folder.resolve(file.path()), file.path());
        }
        return files;
    }
}
