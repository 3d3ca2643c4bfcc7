package io.windrow.engine.media;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.cache.FrameKey;
import io.windrow.engine.media.cache.FrameStore;
import io.windrow.engine.media.container.ImageHeader;
import io.windrow.engine.media.ffmpeg.BadMediaException;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import io.windrow.engine.media.probe.Prober;
import io.windrow.engine.media.probe.VideoIndexes;
import io.windrow.engine.media.read.DecoderThreads;
import io.windrow.engine.media.read.Decoders;
import io.windrow.engine.media.read.DecodingTasks;
import io.windrow.engine.media.read.FrameBuffers;
import io.windrow.engine.media.read.FrameSlot;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decodes frames of videos, and still images, to RGB or depth. A server has one, and any thread may call it. */
public final class FrameReader implements AutoCloseable {
    private static final Duration PROBE_PATIENCE = Duration.ofMinutes(1);

    private final FrameBuffers buffers = new FrameBuffers();
    private final LongAdder cacheHits = new LongAdder();
    private final LongAdder cacheMisses = new LongAdder();
    private final Prober prober;
    private final VideoIndexes indexes;
    private final Decoders decoders;
    private final DecoderThreads threads;
    private final DecodingTasks cached;
    private final DecodingTasks uncached;
    private volatile long bytesToPrepare;

    /**
     * Running totals since the reader was made, and the decoders and memory that it holds now.
     *
     * @param framesDecoded includes the frames between a keyframe and those that were asked for
     */
    public record Counters(
            long framesDecoded,
            long gopsDecoded,
            long cacheHits,
            long videosProbed,
            int openDecoders,
            long leasedBytes) {}

    /** Computes a result from a decoded picture. The pixels are valid only during the call. */
    public interface PictureUse<T> {
        T apply(ByteBuffer rgb, FrameSize size);
    }

    public FrameReader(int decoderThreads) {
        this(decoderThreads, IndexStore.NONE, PROBE_PATIENCE);
    }

    FrameReader(int decoderThreads, IndexStore store, Duration probePatience) {
        this(decoderThreads, store, FrameCache.OFF, null, probePatience);
    }

    /** Without dav1d, AV1 is decoded by libaom. */
    public FrameReader(int decoderThreads, IndexStore store, FrameCache cache, @Nullable Dav1d dav1d) {
        this(decoderThreads, store, cache, dav1d, PROBE_PATIENCE);
    }

    private FrameReader(
            int decoderThreads, IndexStore store, FrameCache cache, @Nullable Dav1d dav1d, Duration probePatience) {
        threads = new DecoderThreads(decoderThreads);
        prober = new Prober(probePatience);
        indexes = new VideoIndexes(prober, store);
        decoders = new Decoders(decoderThreads, dav1d == null ? null : dav1d.library);
        cached = new DecodingTasks(decoders, indexes, buffers, cache.store);
        uncached = new DecodingTasks(decoders, indexes, buffers, FrameStore.OFF);
    }

    /** A picture's size, from headers alone. It fails if a video has no such frame. */
    public FrameSize size(FrameRef frame) {
        if (!frame.isStill()) {
            return indexes.holding(frame).size();
        }
        return header(frame.source()).size();
    }

    /** How a still image is read as depth, or null if it has colours or 8 bits. */
    public @Nullable Depth depth(MediaSource image) {
        return header(image).depth();
    }

    private static ImageHeader header(MediaSource image) {
        try (MediaSource.Reader reader = image.open()) {
            return ImageHeader.read(reader, image.length());
        } catch (BadMediaException e) {
            throw e.inImage(image);
        } catch (IOException e) {
            throw WindrowException.from(e, "reading image '%s'".formatted(image.name()));
        }
    }

    /** A video's index, which is built once and then cached. For an mp4, only the headers are read. */
    public VideoIndex index(MediaSource video) {
        return indexes.get(video);
    }

    /**
     * Indexes a video that is about to be imported, and checks that its first frame decodes. The index is not cached.
     */
    public VideoIndex examine(MediaSource video) {
        return Objects.requireNonNull(VideoIndex.fromBytes(prober.probe(video, true)));
    }

    public DecodedFrames read(List<FrameRef> frames, PixelSettings settings) {
        return read(
                frames.stream().map(frame -> new FrameRequest(frame, settings)).toList());
    }

    /**
     * Decodes the pictures, each distinct picture and each GOP at most once. All of them are in memory at once, so the
     * caller must limit their number, and close the result.
     */
    public DecodedFrames read(List<FrameRequest> requests) {
        return new DecodedFrames(fill(requests, cached, null));
    }

    /** Reads as {@link #read} does, but uses each picture on a decoder's thread, so that few are in memory at once. */
    public <T> List<T> map(List<FrameRequest> requests, PictureUse<T> use) {
        return map(requests, cached, use);
    }

    /**
     * Like {@link #map}, but bypasses the frame cache. It suits checks and previews, whose frames no trainer may want.
     */
    public <T> List<T> inspect(List<FrameRequest> requests, PictureUse<T> use) {
        return map(requests, uncached, use);
    }

    /**
     * Like {@link #inspect}, but a picture that cannot be decoded gives {@code ofFault} of the error message instead of
     * failing the call.
     */
    public <T> List<T> inspectAll(List<FrameRequest> requests, PictureUse<T> use, Function<String, T> ofFault) {
        Ffmpeg.load();
        Map<FrameKey, T> results = new ConcurrentHashMap<>();
        Consumer<FrameSlot> user = slot -> results.put(slot.key(), use.apply(slot.pixels(), slot.size()));
        List<FrameSlot> slots = requests.stream()
                .map(request -> new FrameSlot(request, FrameStore.OFF, buffers, user))
                .toList();
        try {
            threads.runAll(
                    uncached.tolerant(slots, (slot, fault) -> results.putIfAbsent(slot.key(), ofFault.apply(fault))));
        } finally {
            slots.forEach(FrameSlot::release);
        }
        return slots.stream()
                .map(slot -> Objects.requireNonNull(results.get(slot.key())))
                .toList();
    }

    /**
     * Grows the cache's files to this many bytes while the decoders are idle, since the page faults of fresh space can
     * cost as much as decoding a frame. It replaces what was asked for before, which was a guess at what would be read.
     */
    public void prepareFor(long bytes) {
        bytesToPrepare = bytes;
        prepareWhenIdle();
    }

    private void prepareWhenIdle() {
        threads.runWhenIdle(this, Long.MAX_VALUE, () -> {
            if (cached.cache().prepareSegment(bytesToPrepare)) {
                prepareWhenIdle();
            }
        });
    }

    /** Tells the cache that these frames will be read after {@code framesAhead} other frames. */
    public Forecast expect(List<FrameRequest> requests, long framesAhead) {
        return new Forecast(requests, framesAhead, cached, threads, buffers);
    }

    /** Rises whenever a frame was decoded for the cache, whether or not the cache took it. */
    public long cacheOffers() {
        return cached.cache().offers();
    }

    public long cacheBytes() {
        return cached.cache().maxBytes();
    }

    /** The number of frames that were looked for in the cache and not found. */
    public long cacheMisses() {
        return cacheMisses.sum();
    }

    /** What all decoder threads together have spent on fetching, decoding and converting frames. */
    public Duration decodeTime() {
        return decoders.time();
    }

    public Counters counters() {
        return new Counters(
                decoders.framesDecoded(),
                decoders.gopsDecoded(),
                cacheHits.sum(),
                prober.probes(),
                decoders.openDecoders(),
                buffers.leasedBytes());
    }

    private <T> List<T> map(List<FrameRequest> requests, DecodingTasks tasks, PictureUse<T> use) {
        Map<FrameSlot, T> results = new ConcurrentHashMap<>();
        return fill(requests, tasks, slot -> results.put(slot, use.apply(slot.pixels(), slot.size()))).stream()
                .map(results::get)
                .toList();
    }

    private List<FrameSlot> fill(List<FrameRequest> requests, DecodingTasks tasks, @Nullable Consumer<FrameSlot> user) {
        Ffmpeg.load();
        Map<FrameKey, FrameSlot> distinct = new LinkedHashMap<>();
        List<FrameSlot> slots = requests.stream()
                .map(request -> new FrameSlot(request, tasks.cache(), buffers, user))
                .map(slot -> distinct.computeIfAbsent(slot.key(), key -> slot))
                .toList();
        try {
            List<Runnable> work = new ArrayList<>();
            List<FrameSlot> missing = new ArrayList<>();
            for (FrameSlot slot : distinct.values()) {
                if (!slot.hold(tasks.cache().read(slot.key()))) {
                    missing.add(slot);
                } else if (user != null) {
                    work.add(slot::finish);
                }
            }
            cacheHits.add((long) distinct.size() - missing.size());
            cacheMisses.add(tasks.equals(cached) ? missing.size() : 0);
            work.addAll(tasks.forReader(missing));
            threads.runAll(work);
            return slots;
        } catch (RuntimeException | Error e) {
            slots.forEach(FrameSlot::release);
            throw e;
        }
    }

    /** Reads that are under way finish, and free what they hold as they do. */
    @Override
    public void close() {
        threads.close();
        decoders.close();
        buffers.close();
        prober.close();
    }
}
