package io.windrow.engine.media;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.stream.IntStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The frame cache's slots of one size. The cache's lock guards it. */
final class FrameShelf {
    private static final int PAGE_BYTES = 4096;

    private final int slotBytes;
    private final Deque<CachedFrame.Place> free = new ArrayDeque<>();
    private final Map<FrameSegment, Set<CachedFrame>> frames = new HashMap<>();
    private final TreeSet<CachedFrame> expected = new TreeSet<>(CachedFrame.BY_WORTH);
    private final TreeSet<CachedFrame> unexpected = new TreeSet<>(CachedFrame.BY_WORTH);

    FrameShelf(int slotBytes) {
        this.slotBytes = slotBytes;
    }

    static int slotBytes(FrameSize size) {
        return Math.toIntExact((size.rgbBytes() + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES);
    }

    int segments() {
        return frames.size();
    }

    /** Takes a segment, of which the given slots are about to be occupied. */
    void addSegment(FrameSegment segment, Set<Integer> taken) {
        segment.cut(slotBytes);
        frames.put(segment, new HashSet<>());
        IntStream.range(0, segment.slots())
                .filter(slot -> !taken.contains(slot))
                .forEach(slot -> free.add(new CachedFrame.Place(segment, slot)));
    }

    /** Gives up a segment that holds no frame. */
    void removeSegment(FrameSegment segment) {
        frames.remove(segment);
        free.removeIf(place -> place.segment().equals(segment));
    }

    Set<CachedFrame> framesIn(FrameSegment segment) {
        return Objects.requireNonNull(frames.get(segment));
    }

    boolean hasFreePlace() {
        return !free.isEmpty();
    }

    CachedFrame.Place takeFreePlace() {
        return free.removeFirst();
    }

    void vacate(CachedFrame frame) {
        protect(frame);
        framesIn(frame.place.segment()).remove(frame);
        free.addFirst(frame.place);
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

    @Nullable CachedFrame leastWorth() {
        return !unexpected.isEmpty() ? unexpected.last() : expected.isEmpty() ? null : expected.last();
    }

    @Nullable CachedFrame longestUnused() {
        return unexpected.isEmpty() ? null : unexpected.first();
    }
}
