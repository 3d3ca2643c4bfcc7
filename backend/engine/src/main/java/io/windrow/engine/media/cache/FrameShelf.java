package io.windrow.engine.media.cache;

import io.windrow.engine.media.FrameSize;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The frame cache's slots of one size. The cache's lock guards it. */
final class FrameShelf {
    private static final int PAGE_BYTES = 4096;

    private final int slotBytes;
    private final Map<FrameSegment, IntArrayList> free = new LinkedHashMap<>();
    private final Map<FrameSegment, Set<CachedFrame>> frames = new HashMap<>();
    private final TreeSet<CachedFrame> expected = new TreeSet<>(CachedFrame.BY_WORTH);
    private final TreeSet<CachedFrame> unexpected = new TreeSet<>(CachedFrame.BY_WORTH);

    FrameShelf(int slotBytes) {
        this.slotBytes = slotBytes;
    }

    static int slotBytes(FrameKey key, FrameSize size) {
        return Math.toIntExact((key.settings().bytes(size) + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES);
    }

    int segments() {
        return frames.size();
    }

    /** Takes a segment, of which the given slots are about to be occupied. */
    void addSegment(FrameSegment segment, Set<Integer> taken) {
        segment.cut(slotBytes);
        frames.put(segment, new HashSet<>());
        for (int slot = segment.slots() - 1; slot >= 0; slot--) {
            if (!taken.contains(slot)) {
                addFree(segment, slot);
            }
        }
    }

    /** Gives up a segment that holds no frame. */
    void removeSegment(FrameSegment segment) {
        frames.remove(segment);
        free.remove(segment);
    }

    Set<CachedFrame> framesIn(FrameSegment segment) {
        return Objects.requireNonNull(frames.get(segment));
    }

    List<FrameSegment> unleasedSegments() {
        return frames.keySet().stream()
                .filter(segment -> framesIn(segment).stream().allMatch(frame -> frame.leases == 0))
                .toList();
    }

    boolean hasFreePlace() {
        return !free.isEmpty();
    }

    /** A segment with a free slot that no thread is writing to. The kernel allows one write to a file at a time. */
    Optional<FrameSegment> quietSegment() {
        return free.keySet().stream().filter(segment -> segment.writers == 0).findFirst();
    }

    CachedFrame.Place takeFreePlace() {
        FrameSegment segment =
                quietSegment().orElseGet(() -> free.keySet().iterator().next());
        IntArrayList slots = Objects.requireNonNull(free.get(segment));
        int slot = slots.popInt();
        if (slots.isEmpty()) {
            free.remove(segment);
        }
        return new CachedFrame.Place(segment, slot);
    }

    private void addFree(FrameSegment segment, int slot) {
        free.computeIfAbsent(segment, unused -> new IntArrayList()).push(slot);
    }

    void vacate(CachedFrame frame) {
        protect(frame);
        framesIn(frame.place.segment()).remove(frame);
        addFree(frame.place.segment(), frame.place.slot());
    }

    /** Keeps a frame from being chosen for eviction. Call it before changing the frame's worth. */
    void protect(CachedFrame frame) {
        candidates(frame).remove(frame);
    }

    void expose(CachedFrame frame) {
        candidates(frame).add(frame);
    }

    private SortedSet<CachedFrame> candidates(CachedFrame frame) {
        return frame.due == DueTimes.NEVER ? unexpected : expected;
    }

    @Nullable
    CachedFrame leastWorth() {
        return !unexpected.isEmpty() ? unexpected.last() : expected.isEmpty() ? null : expected.last();
    }

    @Nullable
    CachedFrame longestUnused() {
        return unexpected.isEmpty() ? null : unexpected.first();
    }
}
