package io.windrow.engine.media.read;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.VideoIndex;
import io.windrow.engine.media.cache.FrameKey;
import io.windrow.engine.media.cache.FrameStore;
import io.windrow.engine.media.probe.VideoIndexes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns empty slots into tasks that fill them: one for each GOP and each image. */
public final class DecodingTasks {
    /** How far from a wanted frame the rest of its GOP is decoded for the cache. */
    private static final int REACH = 256;

    private final Decoders decoders;
    private final VideoIndexes indexes;
    private final FrameBuffers buffers;
    private final FrameStore cache;

    private record Start(String source, int keyframe) {}

    public DecodingTasks(Decoders decoders, VideoIndexes indexes, FrameBuffers buffers, FrameStore cache) {
        this.decoders = decoders;
        this.indexes = indexes;
        this.buffers = buffers;
        this.cache = cache;
    }

    public FrameStore cache() {
        return cache;
    }

    public List<Runnable> forReader(Collection<FrameSlot> slots) {
        return groups(slots).stream().<Runnable>map(group -> () -> fill(group)).toList();
    }

    /**
     * Tasks that do not fail on damaged media. They call {@code onFault} for each slot that the damage leaves empty.
     */
    public List<Runnable> tolerant(Collection<FrameSlot> slots, BiConsumer<FrameSlot, String> onFault) {
        return groups(slots).stream()
                .<Runnable>map(group -> () -> {
                    try {
                        fill(group);
                    } catch (WindrowException e) {
                        if (e.code() != ErrorCode.INVALID_MEDIA) {
                            throw e;
                        }
                        unfilled(group).forEach(slot -> onFault.accept(slot, e.detail()));
                    }
                })
                .toList();
    }

    /** Read-ahead tasks. When one runs, it skips the frames that are already cached or no longer due by {@code due}. */
    public List<Runnable> forCache(Collection<FrameSlot> slots, long due) {
        return groups(slots).stream()
                .<Runnable>map(group -> () -> {
                    try {
                        fill(group.stream()
                                .filter(slot -> cache.awaits(slot.key(), due))
                                .toList());
                    } finally {
                        group.forEach(FrameSlot::release);
                    }
                })
                .toList();
    }

    private Collection<List<FrameSlot>> groups(Collection<FrameSlot> slots) {
        Map<Start, List<FrameSlot>> groups = new LinkedHashMap<>();
        for (FrameSlot slot : slots) {
            FrameRef frame = slot.frame();
            int keyframe =
                    frame.isStill() ? FrameRef.STILL : indexes.holding(frame).keyframeOf(frame.ordinal());
            groups.computeIfAbsent(new Start(frame.source().key(), keyframe), start -> new ArrayList<>())
                    .add(slot);
        }
        return groups.values();
    }

    private void fill(List<FrameSlot> slots) {
        // Another task may have decoded them while this one waited.
        slots.stream().filter(slot -> slot.hold(cache.lease(slot.key()))).forEach(FrameSlot::finish);
        List<FrameSlot> missing = unfilled(slots);
        if (missing.isEmpty()) {
            return;
        }
        FrameRef first = missing.get(0).frame();
        if (first.isStill()) {
            decoders.decodeImage(first.source(), missing);
            return;
        }
        VideoIndex index = indexes.holding(first);
        List<FrameSlot> extra = neighbours(missing, index);
        try {
            decoders.decodeGop(
                    index, Stream.concat(missing.stream(), extra.stream()).toList());
        } catch (WindrowException e) {
            if (extra.isEmpty()) {
                throw e;
            }
            // Damage in a frame that nobody asked for must not fail the others.
            if (!unfilled(missing).isEmpty()) {
                decoders.decodeGop(index, unfilled(missing));
            }
        } finally {
            extra.forEach(FrameSlot::release);
        }
    }

    private static List<FrameSlot> unfilled(List<FrameSlot> slots) {
        return slots.stream().filter(slot -> !slot.isFilled()).toList();
    }

    /**
     * The GOP's other frames that the cache would keep. Decoding them now is far cheaper than decoding the GOP again.
     */
    private List<FrameSlot> neighbours(List<FrameSlot> wanted, VideoIndex index) {
        if (cache.maxBytes() == 0) {
            return List.of();
        }
        FrameRef near = wanted.get(0).frame();
        int keyframe = index.keyframeOf(near.ordinal());
        List<Integer> ordinals = IntStream.of(-1, 1)
                .flatMap(direction -> IntStream.iterate(near.ordinal(), ordinal -> ordinal + direction)
                        .limit(REACH)
                        .takeWhile(ordinal ->
                                ordinal >= 0 && ordinal < index.frameCount() && index.keyframeOf(ordinal) == keyframe))
                .boxed()
                .toList();
        Set<FrameKey> taken = wanted.stream().map(FrameSlot::key).collect(Collectors.toCollection(HashSet::new));
        return wanted.stream()
                .map(FrameSlot::settings)
                .distinct()
                .flatMap(settings -> ordinals.stream()
                        .map(ordinal -> new FrameRequest(new FrameRef(near.source(), ordinal), settings)))
                .map(request -> FrameSlot.forCache(request, cache, buffers))
                .filter(slot -> taken.add(slot.key())
                        && cache.wants(slot.key(), slot.settings().outputSize(index.size())))
                .toList();
    }
}
