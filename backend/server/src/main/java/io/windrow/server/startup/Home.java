package io.windrow.server.startup;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The home folder, locked so that one server at a time uses it. The lock ends with the process. */
public final class Home implements AutoCloseable {
    private static final int ID_LENGTH = 36;

    private final Path folder;
    private final FileChannel lock;
    private final UUID serverId;

    private Home(Path folder, FileChannel lock) throws IOException {
        this.folder = folder.toRealPath();
        this.lock = lock;
        this.serverId = readOrCreateId(lock);
    }

    public static Home lock(Path folder) {
        Home home = tryLock(folder);
        if (home == null) {
            throw new StartupException(
                    "Another Windrow server is using the home folder %s.".formatted(folder),
                    "Stop it, or choose another folder with --windrow.home=DIR.");
        }
        return home;
    }

    /** Null if another process has it. */
    public static @Nullable Home tryLock(Path folder) {
        try {
            Files.createDirectories(folder);
            FileChannel channel = FileChannel.open(folder.resolve("server.lock"), CREATE, READ, WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                return null;
            }
            return new Home(folder, channel);
        } catch (IOException e) {
            throw new StartupException(
                    "The home folder %s cannot be used: %s".formatted(folder, e),
                    "Choose a folder that this user may write to with --windrow.home=DIR.",
                    e);
        }
    }

    // Only through the locked channel: closing any other handle on the file would release the lock.
    private static UUID readOrCreateId(FileChannel channel) throws IOException {
        ByteBuffer stored = ByteBuffer.allocate(ID_LENGTH);
        channel.read(stored, 0);
        try {
            return UUID.fromString(new String(stored.array(), US_ASCII));
        } catch (IllegalArgumentException firstStart) {
            UUID id = UUID.randomUUID();
            channel.write(ByteBuffer.wrap(id.toString().getBytes(US_ASCII)), 0);
            return id;
        }
    }

    public Path folder() {
        return folder;
    }

    /** An id that survives restarts, so a server can recognise the jobs that it left unfinished. */
    public UUID serverId() {
        return serverId;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
