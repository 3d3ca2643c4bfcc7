package io.windrow.engine.cache;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A temporary folder that is made when it is first needed, and deleted with its files when it is closed. Its process holds a
 * lock in it, so the folder of a killed process can be told, and is deleted when the next one is made.
 */
public final class ScratchFolder implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(ScratchFolder.class);
    private static final String PREFIX = "windrow-scratch-";
    private static final String LOCK = ".in-use";

    /** A process loses a lock when it closes any channel to the file, so it must not try its own. */
    private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

    private final Path parent;
    private @Nullable Held held;

    private record Held(Path folder, FileChannel lock) {}

    public ScratchFolder() {
        this(Path.of(System.getProperty("java.io.tmpdir")));
    }

    ScratchFolder(Path parent) {
        this.parent = parent;
    }

    public Path file(String name) throws IOException {
        return folder().resolve(name);
    }

    public Path folder() throws IOException {
        if (held == null) {
            Path folder;
            synchronized (OWN) {
                deleteAbandoned();
                folder = Files.createTempDirectory(parent, PREFIX);
                OWN.add(folder);
            }
            // The lock gets its name only once it is held.
            Path unnamed = folder.resolve(LOCK + "-soon");
            held = new Held(folder, FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
            held.lock().lock();
            Files.move(unnamed, folder.resolve(LOCK));
        }
        return held.folder();
    }

    private void deleteAbandoned() throws IOException {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path folder : folders) {
                if (!OWN.contains(folder) && !Files.isSymbolicLink(folder)) {
                    deleteUnlessLocked(folder);
                }
            }
        }
    }

    private static void deleteUnlessLocked(Path folder) {
        try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
            if (lock.tryLock() != null) {
                Folders.delete(folder);
            }
        } catch (IOException e) {
            LOG.debug("{} is another user's, or is being made or deleted", folder, e);
        }
    }

    @Override
    public void close() throws IOException {
        if (held != null) {
            try (FileChannel unused = held.lock()) {
                Folders.delete(held.folder());
            } finally {
                OWN.remove(held.folder());
            }
        }
    }
}
