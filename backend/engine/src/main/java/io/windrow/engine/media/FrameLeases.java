package io.windrow.engine.media;

import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.media.cache.CachedFrame;
import io.windrow.engine.media.cache.FrameKey;
import io.windrow.engine.media.cache.FrameStore;
import io.windrow.engine.media.cache.LeaseFile;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps cached frames in their slots while a trainer copies them from the cache's files. The trainer checks its lease
 * after the copy, and then ends it. A lease that is left, as by a dead trainer, runs out.
 */
public final class FrameLeases implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FrameLeases.class);

    private final FrameStore store;
    private final Path folder;
    private final Duration lifetime;
    private final BitSet taken = new BitSet();
    private final List<Lease> sent = new ArrayList<>();
    private final SplittableRandom tokens = new SplittableRandom(new SecureRandom().nextLong());
    private @Nullable LeaseFile file;
    private @Nullable ScheduledExecutorService sweeper;
    private boolean hasTried;

    /** Where a frame's pixels are: in the file {@code segment-N} of the cache's folder. */
    public record Place(int segment, long offset, long length) {}

    public FrameLeases(FrameStore store, Path folder, Duration lifetime) {
        this.store = store;
        this.folder = folder;
        this.lifetime = lifetime;
    }

    /** The cache's folder, made ready for trainers. Empty if the cache is off, or this system cannot share it. */
    public synchronized Optional<Path> folder() {
        if (!hasTried && store.maxBytes() > 0) {
            hasTried = true;
            try {
                file = new LeaseFile(folder);
                sweeper = Executors.newSingleThreadScheduledExecutor(new DaemonThreads("frame-leases"));
                var unused = sweeper.scheduleWithFixedDelay(this::sweep, 1, 1, TimeUnit.SECONDS);
            } catch (IOException | UnsupportedOperationException e) {
                LOG.info("Trainers on this machine get their frames over HTTP too: {}", e.toString());
            }
        }
        return Optional.ofNullable(file).map(unused -> folder);
    }

    public synchronized boolean accepts(String proof) {
        return file != null && file.isProvenBy(proof);
    }

    /** A new lease, which the caller closes once it has sent it. Empty for a wrong proof, or if there are too many. */
    public synchronized Optional<Lease> grant(String proof) {
        sweep();
        int slot = taken.nextClearBit(0);
        if (file == null || !file.isProvenBy(proof) || slot == LeaseFile.SLOTS) {
            return Optional.empty();
        }
        Lease lease = new Lease(file, slot, tokens.nextLong(1, Long.MAX_VALUE));
        try {
            file.write(slot, lease.token);
        } catch (IOException e) {
            LOG.debug("Cannot write a lease", e);
            return Optional.empty();
        }
        taken.set(slot);
        return Optional.of(lease);
    }

    /** The number of leases that have not ended. */
    public synchronized int count() {
        sweep();
        return taken.cardinality();
    }

    /** Releases the frames of leases that are over. */
    synchronized void sweep() {
        sent.removeIf(Lease::endIfOver);
    }

    @Override
    public synchronized void close() {
        hasTried = true;
        if (sweeper != null && file != null) {
            sweeper.shutdown();
            sent.clear();
            IOUtils.closeQuietly(file);
            file = null;
        }
    }

    /** The frames of one response. One thread adds them. */
    public final class Lease implements AutoCloseable {
        private final LeaseFile words;
        private final int slot;
        private final long token;
        private final List<CachedFrame> frames = new ArrayList<>();
        private long sentAt;

        private Lease(LeaseFile words, int slot, long token) {
            this.words = words;
            this.slot = slot;
            this.token = token;
        }

        /** Where in the file its word is, and what that holds while the lease lasts. */
        public String description() {
            return words.positionOf(slot) + " " + token;
        }

        /** Null if the cache lacks the frame. */
        public @Nullable Place add(FrameKey key) {
            CachedFrame frame = store.lease(key);
            if (frame == null) {
                return null;
            }
            frames.add(frame);
            return new Place(
                    frame.segmentNumber(), frame.offset(), key.settings().bytes(frame.size()));
        }

        /** Starts its lifetime. */
        @Override
        public void close() {
            synchronized (FrameLeases.this) {
                sentAt = System.nanoTime();
                sent.add(this);
            }
        }

        private boolean endIfOver() {
            try {
                if (words.read(slot) == token) {
                    if (System.nanoTime() - sentAt < lifetime.toNanos()) {
                        return false;
                    }
                    // This comes before the frames are released, so that a slow trainer's check fails.
                    words.write(slot, 0);
                }
            } catch (IOException e) {
                LOG.debug("Cannot end a lease", e);
                return false;
            }
            frames.forEach(store::release);
            taken.clear(slot);
            return true;
        }
    }
}
