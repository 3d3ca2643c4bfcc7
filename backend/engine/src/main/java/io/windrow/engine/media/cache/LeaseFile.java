package io.windrow.engine.media.cache;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.UUID;

/**
 * The file through which the server and the trainers on its machine agree on leases. It holds a key, and then a word for
 * each lease: its token while it lasts, and else 0. A server makes a new file before it writes any frame.
 */
public final class LeaseFile implements Closeable {
    public static final int SLOTS = 4096;
    private static final String NAME = "windrow-leases";
    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");

    // Unlike a channel, it is not closed when a thread that uses it is interrupted.
    private final RandomAccessFile file;
    private final String key = UUID.randomUUID().toString();
    private final String proof;

    public LeaseFile(Path folder) throws IOException {
        // Another machine may see the folder over a network, where it would read old bytes. Its boot id differs.
        proof = key + Files.readString(BOOT_ID).strip();
        Files.createDirectories(folder);
        // The server's own user can read the tables anyway. Everybody else must go through the API.
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        Files.deleteIfExists(folder.resolve(NAME));
        Files.write(folder.resolve(NAME), Arrays.copyOf(key.getBytes(US_ASCII), (int) positionOf(SLOTS)));
        file = new RandomAccessFile(folder.resolve(NAME).toFile(), "rw");
    }

    /** Whether a trainer that sends this has read the file, on this machine. */
    public boolean isProvenBy(String sent) {
        return MessageDigest.isEqual(proof.getBytes(US_ASCII), sent.getBytes(US_ASCII));
    }

    public long positionOf(int slot) {
        return key.length() + (long) slot * Long.BYTES;
    }

    public long read(int slot) throws IOException {
        byte[] word = new byte[Long.BYTES];
        file.seek(positionOf(slot));
        file.readFully(word);
        return ByteBuffer.wrap(word).getLong();
    }

    public void write(int slot, long token) throws IOException {
        file.seek(positionOf(slot));
        file.write(ByteBuffer.allocate(Long.BYTES).putLong(token).array());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
