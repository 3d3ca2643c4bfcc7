package io.windrow.engine.media.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.sun.management.OperatingSystemMXBean;
import io.windrow.engine.media.FrameSize;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps decoded frames on disk, and decides which to evict. Under a shuffle larger than the cache, least-recently-used
 * eviction would keep nothing useful. So a full cache takes a new frame only if a run needs it sooner than some cached
 * frame, or if it holds frames of a video that nobody reads any more.
 */
public final class FrameStore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FrameStore.class);
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(5);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(1);
    /** Tracking a frame takes about 400 bytes of heap, so this limit uses a tenth of the heap. */
    private static final long MAX_FRAMES = Runtime.getRuntime().maxMemory() / 4096;

    public static final FrameStore OFF = new FrameStore();

    private final long maxBytes;
    private final FrameCacheFolder folder;
    private final Map<FrameKey, CachedFrame> frames = new HashMap<>();
    private final Map<Integer, FrameShelf> shelves = new HashMap<>();
    private final DueTimes dueTimes = new DueTimes();
    private final Cache<FrameKey, Boolean> clipsInUse;
    private long uses;
    private long framesRead;
    private long offers;
    private long pausedUntil = System.nanoTime();
    private boolean closed;

    /** A way to free a place on a shelf. */
    private interface Room {
        void make() throws IOException;
    }

    private FrameStore() {
        this(new FrameCacheFolder(Path.of(""), 0), 0);
    }

    public FrameStore(Path folder, long maxBytes) {
        this(new FrameCacheFolder(folder, maxBytes), maxBytes);
        List<CachedFrame> kept = this.folder.open();
        kept.stream()
                .collect(Collectors.groupingBy(frame -> frame.place.segment()))
                .forEach((segment, inside) -> shelf(inside.get(0).key, inside.get(0).size)
                        .addSegment(
                                segment,
                                inside.stream().map(frame -> frame.place.slot()).collect(Collectors.toSet())));
        for (CachedFrame frame : kept) {
            add(frame).written = true;
            release(frame);
        }
    }

    private FrameStore(FrameCacheFolder folder, long maxBytes) {
        this.maxBytes = maxBytes;
        this.folder = folder;
        this.clipsInUse = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumSize(MAX_FRAMES)
                .expireAfterAccess(ABANDONED_AFTER)
                .build();
    }

    public long maxBytes() {
        return maxBytes;
    }

    /** Notes that a frame is being read, which uses up its next due time, and leases it if it is here. */
    public synchronized @Nullable CachedFrame read(FrameKey key) {
        if (maxBytes == 0) {
            return null;
        }
        framesRead++;
        var unused = clipsInUse.get(key.clip(), clip -> true);
        dueTimes.remove(key, dueTimes.next(key));
        return lease(key);
    }

    /** Leases a frame, which then cannot be evicted until it is released. Null if the frame is not cached. */
    public synchronized @Nullable CachedFrame lease(FrameKey key) {
        CachedFrame frame = frames.get(key);
        if (frame == null || !frame.written) {
            return null;
        }
        shelf(frame.key, frame.size).protect(frame);
        frame.leases++;
        return frame;
    }

    public synchronized void release(CachedFrame frame) {
        if (--frame.leases == 0) {
            frame.lastUse = ++uses;
            frame.due = dueTimes.next(frame.key);
            shelf(frame.key, frame.size).expose(frame);
        }
    }

    public synchronized boolean has(FrameKey key) {
        return frames.containsKey(key);
    }

    /**
     * Whether decoding a frame ahead is still useful: it is not cached, it is due by the given time, and the cache may
     * take it.
     */
    public synchronized boolean awaits(FrameKey key, long due) {
        return !has(key) && dueTimes.next(key) <= due && !isPaused() && !frames.isEmpty();
    }

    /** Whether an offer of this frame would be taken now. */
    public synchronized boolean wants(FrameKey key, FrameSize size) {
        return room(key, size) != null;
    }

    /** How many frames have been offered. While this stands still, nothing is decoded and so nothing is evicted. */
    public synchronized long offers() {
        return offers;
    }

    /** Copies a frame in, if it is worth a slot. */
    public void offer(FrameKey key, FrameSize size, ByteBuffer pixels) {
        CachedFrame frame = null;
        try {
            frame = reserve(key, size);
            if (frame != null) {
                frame.place.segment().write(frame.place.slot(), pixels);
                publish(frame);
            }
        } catch (IOException e) {
            pause(frame, e);
        }
    }

    /** Adds one spare segment unless the cache's files, used or spare, already hold {@code bytes}, and says whether it did. */
    public boolean prepareSegment(long bytes) {
        long freeMemory = ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getFreeMemorySize();
        try {
            FrameSegment spare;
            synchronized (this) {
                spare = closed ? null : folder.addSpare(bytes, freeMemory / 2);
            }
            if (spare != null) {
                spare.touch();
            }
            return spare != null;
        } catch (IOException e) {
            LOG.debug("Cannot prepare the frame cache", e);
            return false;
        }
    }

    /**
     * Announces that some frames will be read after {@code framesAhead} others. Returns their due time, which
     * {@link #withdraw} takes.
     */
    public synchronized long expect(Collection<FrameKey> keys, long framesAhead) {
        long due = framesRead + framesAhead;
        for (FrameKey key : keys) {
            dueTimes.add(key, due);
            revalue(key);
        }
        return due;
    }

    public synchronized void withdraw(Collection<FrameKey> keys, long due) {
        for (FrameKey key : keys) {
            if (dueTimes.remove(key, due)) {
                revalue(key);
            }
        }
    }

    private void revalue(FrameKey key) {
        CachedFrame frame = frames.get(key);
        if (frame != null && frame.leases == 0) {
            shelf(frame.key, frame.size).protect(frame);
            frame.due = dueTimes.next(key);
            shelf(frame.key, frame.size).expose(frame);
        }
    }

    private synchronized @Nullable CachedFrame reserve(FrameKey key, FrameSize size) throws IOException {
        offers++;
        Room room = room(key, size);
        if (room == null) {
            return null;
        }
        room.make();
        CachedFrame.Place place = shelf(key, size).takeFreePlace();
        place.segment().writers++;
        return add(new CachedFrame(key, size, place));
    }

    /** The frame starts out leased. */
    private CachedFrame add(CachedFrame frame) {
        frame.leases = 1;
        frame.lastUse = ++uses;
        frames.put(frame.key, frame);
        shelf(frame.key, frame.size).framesIn(frame.place.segment()).add(frame);
        return frame;
    }

    private synchronized void publish(CachedFrame frame) {
        frame.place.segment().writers--;
        frame.written = true;
        release(frame);
    }

    private synchronized void pause(@Nullable CachedFrame unwritten, IOException failure) {
        if (unwritten != null) {
            unwritten.place.segment().writers--;
            evict(unwritten);
        }
        if (!closed && !isPaused()) {
            LOG.warn("Cannot write to the frame cache, so reads will be slower for a while: {}", failure.toString());
        }
        pausedUntil = System.nanoTime() + PAUSE_AFTER_FAILURE.toNanos();
    }

    private boolean isPaused() {
        return System.nanoTime() - pausedUntil < 0;
    }

    private @Nullable Room room(FrameKey key, FrameSize size) {
        if (key.settings().bytes(size) > folder.segmentBytes()
                || FrameShelf.slotBytes(key, size) > folder.segmentBytes()
                || closed
                || isPaused()
                || has(key)) {
            return null;
        }
        FrameShelf own = shelf(key, size);
        if (frames.size() < MAX_FRAMES) {
            Room unused = unusedRoom(own);
            if (unused != null) {
                return unused;
            }
        }
        CachedFrame abandoned = abandoned(own);
        CachedFrame victim = abandoned != null ? abandoned : own.leastWorth();
        return victim != null && (abandoned != null || dueTimes.next(key) < victim.due) ? () -> evict(victim) : null;
    }

    private @Nullable Room unusedRoom(FrameShelf own) {
        if (own.quietSegment().isEmpty() && folder.canGrow()) {
            return () -> own.addSegment(folder.grow(), Set.of());
        }
        return own.hasFreePlace() ? () -> {} : segmentOfAnotherSize(own);
    }

    /** Finds a segment to take from frames of another size. Sizes that compete for space end up with equal shares. */
    private @Nullable Room segmentOfAnotherSize(FrameShelf own) {
        for (FrameShelf other : shelves.values()) {
            CachedFrame victim = other.equals(own)
                    ? null
                    : other.segments() > own.segments() + 1 ? other.leastWorth() : abandoned(other);
            if (victim != null
                    && other.framesIn(victim.place.segment()).stream().allMatch(frame -> frame.leases == 0)) {
                FrameSegment segment = victim.place.segment();
                return () -> {
                    List.copyOf(other.framesIn(segment)).forEach(this::evict);
                    other.removeSegment(segment);
                    own.addSegment(segment, Set.of());
                };
            }
        }
        return null;
    }

    private @Nullable CachedFrame abandoned(FrameShelf shelf) {
        CachedFrame oldest = shelf.longestUnused();
        return oldest != null && clipsInUse.policy().getIfPresentQuietly(oldest.key.clip()) == null ? oldest : null;
    }

    private void evict(CachedFrame frame) {
        frames.remove(frame.key);
        shelf(frame.key, frame.size).vacate(frame);
    }

    private FrameShelf shelf(FrameKey key, FrameSize size) {
        return shelves.computeIfAbsent(FrameShelf.slotBytes(key, size), FrameShelf::new);
    }

    public synchronized long bytes() {
        return frames.values().stream()
                .mapToLong(frame -> FrameShelf.slotBytes(frame.key, frame.size))
                .sum();
    }

    /** Deletes each segment in which no frame is leased. */
    public synchronized void clear() throws IOException {
        for (FrameShelf shelf : shelves.values()) {
            for (FrameSegment segment : shelf.unleasedSegments()) {
                List.copyOf(shelf.framesIn(segment)).forEach(this::evict);
                shelf.removeSegment(segment);
                folder.delete(segment);
            }
        }
    }

    /** Keeps the frames for the next start. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            // The list of frames has no place for the settings of depth, so those are decoded again after a restart.
            folder.close(frames.values().stream()
                    .filter(frame -> frame.written && frame.key.settings().depth() == null)
                    .toList());
        }
    }
}
