package io.windrow.engine.table.storage;

import io.windrow.engine.error.WindrowException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.apache.paimon.options.Options;

/** A folder in any store that Paimon can reach. */
final class RemoteTree implements FileTree {
    private final FileIO store;
    private final Path folder;

    static FileTree at(String location, Map<String, String> options) {
        Path folder = new Path(location);
        try {
            return new RemoteTree(FileIO.get(folder, CatalogContext.create(Options.fromMap(options))), folder);
        } catch (IOException e) {
            throw WindrowException.from(e, "opening " + location);
        }
    }

    private RemoteTree(FileIO store, Path folder) {
        this.store = store;
        this.folder = folder;
    }

    /** Joined as text, since Paimon would take a name with a colon for a scheme. */
    private Path resolve(String path) {
        return new Path(folder + "/" + path);
    }

    @Override
    public FileTree below(String path) {
        return new RemoteTree(store, resolve(path));
    }

    @Override
    public Optional<java.nio.file.Path> local() {
        return Optional.empty();
    }

    @Override
    public List<Entry> files() throws IOException {
        return list(true);
    }

    @Override
    public List<Entry> ownFiles() throws IOException {
        return list(false);
    }

    private List<Entry> list(boolean atAnyDepth) throws IOException {
        int prefix = folder.toUri().getPath().replaceFirst("/$", "").length() + 1;
        try {
            return Stream.of(store.listFiles(folder, atAnyDepth))
                    .map(file -> entry(file.getPath().toUri().getPath().substring(prefix), file))
                    .toList();
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    private static Entry entry(String path, FileStatus file) {
        return new Entry(path, file.getLen(), Instant.ofEpochMilli(file.getModificationTime()));
    }

    @Override
    public List<String> folders() throws IOException {
        try {
            return Stream.of(store.listDirectories(folder))
                    .map(inner -> inner.getPath().getName())
                    .toList();
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    @Override
    public Optional<Entry> file(String path) throws IOException {
        try {
            return Optional.of(store.getFileStatus(resolve(path)))
                    .filter(file -> !file.isDir())
                    .map(file -> entry(path, file));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    @Override
    public boolean isAbsent() throws IOException {
        return !store.exists(folder);
    }

    @Override
    public InputStream open(String path) throws IOException {
        return store.newInputStream(resolve(path));
    }

    @Override
    public void take(java.nio.file.Path file, String path) throws IOException {
        try (InputStream in = Files.newInputStream(file);
                OutputStream out = store.newOutputStream(resolve(path), true)) {
            in.transferTo(out);
        }
        Files.delete(file);
    }

    @Override
    public void delete() throws IOException {
        store.delete(folder, true);
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
