package io.windrow.engine.media;

import io.windrow.engine.media.cache.FrameStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A folder of decoded frames with a size limit, for a {@link FrameReader} to use. The frames survive a restart only if
 * the cache was closed. {@link FrameStore} decides which frames are kept.
 */
public final class FrameCache implements AutoCloseable {
    static final FrameCache OFF = new FrameCache(FrameStore.OFF, Path.of(""));
    private static final Duration LEASE_LIFETIME = Duration.ofSeconds(10);

    final FrameStore store;
    private final FrameLeases leases;

    /** The cache owns the folder, and deletes any other file in it. A limit of 0 turns the cache off. */
    public FrameCache(Path folder, long maxBytes) {
        this(new FrameStore(folder, maxBytes), folder);
    }

    private FrameCache(FrameStore store, Path folder) {
        this.store = store;
        this.leases = new FrameLeases(store, folder, LEASE_LIFETIME);
    }

    /** For trainers on this machine, which read frames from the cache's files. */
    public FrameLeases leases() {
        return leases;
    }

    public long maxBytes() {
        return store.maxBytes();
    }

    /** The disk that the frames take. The files are sparse, so their lengths say more. */
    public long bytes() {
        return store.bytes();
    }

    /** Removes every frame that is not being sent. */
    public void clear() throws IOException {
        // Leases that trainers have just ended would otherwise keep most of the cache's files.
        leases.sweep();
        store.clear();
    }

    @Override
    public void close() {
        store.close();
        leases.close();
    }
}
