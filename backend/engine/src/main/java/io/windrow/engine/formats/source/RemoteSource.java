package io.windrow.engine.formats.source;

import io.windrow.engine.cache.Folders;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A source whose files are listed at the start, and downloaded only when they are asked for. */
abstract class RemoteSource implements Source {
    private static final Logger LOG = LoggerFactory.getLogger(RemoteSource.class);
    private static final String FOLDER_PREFIX = "hub-";

    private final Map<String, Entry> entries = new HashMap<>();
    private final Path folder;
    private final AtomicLong downloadsLeft = new AtomicLong(Long.MAX_VALUE);

    /** Downloads one file to a local path. */
    interface Download {
        void to(Path target) throws IOException;
    }

    /** A listed file. Its local copy is named by a number, so that a remote name never becomes a local path. */
    private static final class Entry {
        final SourceFile file;
        final Download download;
        final int number;
        boolean downloaded;

        Entry(SourceFile file, Download download, int number) {
            this.file = file;
            this.download = download;
            this.number = number;
        }
    }

    RemoteSource(Path scratch) {
        this.folder = scratch.resolve(FOLDER_PREFIX + UUID.randomUUID());
    }

    static void deleteLeftovers(Path scratch) throws IOException {
        if (Files.isDirectory(scratch)) {
            try (DirectoryStream<Path> folders = Files.newDirectoryStream(scratch, FOLDER_PREFIX + "*")) {
                folders.forEach(RemoteSource::delete);
            }
        }
    }

    final void offer(SourceFile file, Download download) {
        entries.putIfAbsent(file.path(), new Entry(file, download, entries.size()));
    }

    /** The sentence that follows "It has no such file". */
    abstract String fixForMissingFile();

    @Override
    public List<SourceFile> files() {
        return entries.values().stream()
                .map(entry -> entry.file)
                .filter(file -> Stream.of(file.path().split("/", -1)).noneMatch(Source::isHidden))
                .sorted()
                .toList();
    }

    @Override
    public boolean exists(String path) {
        return entries.containsKey(path);
    }

    @Override
    public Path fetch(String path) throws IOException {
        Entry entry = entries.get(path);
        if (entry == null) {
            throw Source.invalid("'%s' has no file '%s'. %s".formatted(name(), path, fixForMissingFile()));
        }
        synchronized (entry) {
            if (!entry.downloaded) {
                if (downloadsLeft.addAndGet(-entry.file.bytes()) < 0) {
                    throw new WindrowException(
                            ErrorCode.TOO_LARGE,
                            "'%s' has %d MB, which is too much to download for a preview. Start the import, or preview a smaller file."
                                    .formatted(path, entry.file.bytes() / 1_000_000));
                }
                Files.createDirectories(folder);
                entry.download.to(local(entry));
                entry.downloaded = true;
            }
        }
        LfsPointer.refuse(local(entry), path);
        return local(entry);
    }

    @Override
    public void limitDownloads(long bytes) {
        downloadsLeft.set(bytes);
    }

    @Override
    public long downloadsLeft() {
        return downloadsLeft.get();
    }

    @Override
    public void release(String path) throws IOException {
        Entry entry = entries.get(path);
        if (entry != null) {
            synchronized (entry) {
                entry.downloaded = false;
                Files.deleteIfExists(local(entry));
            }
        }
    }

    @Override
    public boolean isLocal() {
        return false;
    }

    @Override
    public void close() {
        delete(folder);
    }

    private Path local(Entry entry) {
        String extension = entry.file.extension();
        return folder.resolve(entry.number + (extension.matches("[a-z0-9]{1,10}") ? "." + extension : ""));
    }

    private static void delete(Path folder) {
        try {
            Folders.delete(folder);
        } catch (IOException e) {
            LOG.warn("Could not delete the downloads in {}", folder, e);
        }
    }
}
