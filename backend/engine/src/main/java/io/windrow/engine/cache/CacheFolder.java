package io.windrow.engine.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.DiskRoom;
import io.windrow.engine.media.IndexStore;
import io.windrow.engine.value.Digest;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A size-limited folder of cache entries that can be rebuilt. Each file ends with a checksum, so one that a crash
 * damaged is never served. A full or failing disk only turns caching off.
 */
public final class CacheFolder implements IndexStore {
    private static final Logger LOG = LoggerFactory.getLogger(CacheFolder.class);
    private static final int BLOCK_BYTES = 4096;
    private static final String UNFINISHED = ".part";
    // Well below the operating system's limit on mappings, which only garbage collection releases.
    private static final int MAX_MAPPINGS = 8192;

    private final Path folder;
    private final Cache<String, ByteBuffer> mapped =
            Caffeine.newBuilder().maximumSize(MAX_MAPPINGS).build();
    private final Cache<String, Long> fileSizes;
    private final SingleFlight flights = new SingleFlight();
    private final AtomicBoolean failing = new AtomicBoolean();

    public CacheFolder(Path folder, long maxBytes) {
        this.folder = folder;
        this.fileSizes = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(maxBytes / BLOCK_BYTES)
                .<String, Long>weigher((name, size) -> (int) (size / BLOCK_BYTES + 1))
                .evictionListener((name, size, cause) -> delete(Objects.requireNonNull(name)))
                .build();
        adoptFiles();
    }

    /** The entry if it is already mapped. The buffer is shared: read it with absolute positions only. */
    public @Nullable ByteBuffer peek(String key) {
        ByteBuffer found = mapped.getIfPresent(key);
        if (found != null) {
            // Reading counts as a use when the cache chooses what to evict.
            var unused = fileSizes.getIfPresent(key);
        }
        return found;
    }

    /** The entry if the cache has it. */
    public @Nullable ByteBuffer find(String key) {
        ByteBuffer ready = peek(key);
        return ready != null ? ready : map(key);
    }

    /** The entry, which {@code maker} builds if the cache lacks it. The key must be a valid file name. */
    public ByteBuffer get(String key, Supplier<ByteBuffer> maker) {
        ByteBuffer ready = peek(key);
        return ready != null ? ready : flights.run(key, () -> findOrMake(key, maker));
    }

    /** Writes an entry's bytes. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * Like {@link #get}, for an entry that may not fit in the heap. It is written straight to disk, so this fails if
     * the disk does.
     */
    public ByteBuffer getStreamed(String key, Content content) {
        return flights.run(key, () -> {
            try {
                ByteBuffer found = find(key);
                if (found == null) {
                    store(key, content);
                    found = map(key);
                }
                if (found == null) {
                    throw new IOException("a new file cannot be read back");
                }
                return found;
            } catch (IOException e) {
                throw WindrowException.from(e, "writing an index to " + folder);
            }
        });
    }

    @Override
    public byte @Nullable [] load(String key) {
        try {
            ByteBuffer content = checked(ByteBuffer.wrap(Files.readAllBytes(folder.resolve(videoKey(key)))));
            return content == null ? null : Arrays.copyOf(content.array(), content.limit());
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    public void save(String key, byte[] index) {
        if (write(videoKey(key), ByteBuffer.wrap(index))) {
            fileSizes.put(videoKey(key), (long) index.length);
        }
    }

    /**
     * A path for a temporary file, which does not count towards the limit. The caller deletes the file, or else the
     * next start does.
     */
    public Path scratchPath() throws IOException {
        return Files.createDirectories(folder).resolve(UUID.randomUUID() + UNFINISHED);
    }

    /** An empty temporary file that does not count towards the limit, and is deleted when it is closed. */
    public FileChannel scratchFile() throws IOException {
        return FileChannel.open(
                scratchPath(),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** The disk that the entries take. */
    public long bytes() {
        return fileSizes.asMap().values().stream()
                .mapToLong(size -> (size + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES)
                .sum();
    }

    /** Removes every entry. One that is being read stays readable, and leaves the disk when it is no longer mapped. */
    public void clear() {
        for (String name : fileSizes.asMap().keySet()) {
            fileSizes.invalidate(name);
            delete(name);
        }
    }

    private static String videoKey(String key) {
        return "video-" + Digest.of(key);
    }

    private ByteBuffer findOrMake(String key, Supplier<ByteBuffer> maker) {
        ByteBuffer content = find(key);
        if (content != null) {
            return content;
        }
        ByteBuffer made = maker.get().slice().order(ByteOrder.LITTLE_ENDIAN);
        return Objects.requireNonNullElse(write(key, made) ? map(key) : null, made);
    }

    private @Nullable ByteBuffer map(String key) {
        try (FileChannel file = FileChannel.open(folder.resolve(key))) {
            ByteBuffer content = checked(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()));
            if (content != null) {
                mapped.put(key, content);
                fileSizes.put(key, file.size());
            }
            return content;
        } catch (IOException e) {
            return null;
        }
    }

    private static @Nullable ByteBuffer checked(ByteBuffer file) {
        int length = file.limit() - Integer.BYTES;
        if (length < 0 || checksum(file.slice(0, length)) != file.getInt(length)) {
            return null;
        }
        return file.slice(0, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static int checksum(ByteBuffer content) {
        CRC32C crc = new CRC32C();
        crc.update(content.duplicate());
        return checksum(crc, content.remaining());
    }

    /** The length is mixed in, because the CRC of no bytes is 0 and a zeroed file could otherwise pass. */
    private static int checksum(CRC32C crc, int length) {
        return (int) crc.getValue() ^ ~length;
    }

    private boolean write(String key, ByteBuffer content) {
        try {
            if (DiskRoom.forCaches(Files.createDirectories(folder).toFile()) < content.remaining()) {
                throw new IOException("the disk is nearly full");
            }
            store(
                    key,
                    out -> out.write(content.array(), content.arrayOffset() + content.position(), content.remaining()));
            failing.set(false);
            return true;
        } catch (IOException e) {
            if (!failing.getAndSet(true)) {
                LOG.warn("Cannot write to the cache in {}, so reads will be slower: {}", folder, e.toString());
            }
            return false;
        }
    }

    private void store(String key, Content content) throws IOException {
        Path unfinished = scratchPath();
        try {
            // A stream, since a channel would keep a direct buffer as large as the entry for each thread.
            try (OutputStream file = new java.io.FileOutputStream(unfinished.toFile())) {
                CRC32C crc = new CRC32C();
                OutputStream out = new BufferedOutputStream(new CheckedOutputStream(file, crc), 1 << 16);
                content.writeTo(out);
                out.flush();
                file.write(ByteBuffer.allocate(Integer.BYTES)
                        .putInt(checksum(crc, (int) Files.size(unfinished)))
                        .array());
            }
            Files.move(unfinished, folder.resolve(key), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            delete(unfinished.getFileName().toString());
        }
    }

    private void delete(String name) {
        mapped.invalidate(name);
        try {
            Files.deleteIfExists(folder.resolve(name));
        } catch (IOException e) {
            LOG.debug("Cannot delete {} from the cache", name, e);
        }
    }

    private void adoptFiles() {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (name.endsWith(UNFINISHED)) {
                    delete(name);
                } else {
                    fileSizes.put(name, Files.size(file));
                }
            }
        } catch (IOException e) {
            LOG.debug("The cache in {} starts empty", folder, e);
        }
    }
}
