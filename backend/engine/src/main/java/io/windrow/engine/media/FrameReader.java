package io.windrow.engine.media;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.DaemonThreads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;

/** Decodes frames of videos, and still images, to RGB. A server has one, and any thread may call it. */
public final class FrameReader implements AutoCloseable {
    private static final Duration PROBE_PATIENCE = Duration.ofMinutes(1);

    private final FrameBuffers buffers = new FrameBuffers();
    private final Prober prober;
    private final VideoIndexes indexes;
    private final Decoders decoders;
    private final ExecutorService threads;

    /**
     * Totals since the start, and what is held now.
     *
     * @param framesDecoded includes the frames between a keyframe and those that were asked for
     */
    public record Counters(
            long framesDecoded, long gopsDecoded, long videosProbed, int openDecoders, long leasedBytes) {}

    public FrameReader(int decoderThreads) {
        this(decoderThreads, IndexStore.NONE);
    }

    public FrameReader(int decoderThreads, IndexStore store) {
        this(decoderThreads, store, PROBE_PATIENCE);
    }

    FrameReader(int decoderThreads, IndexStore store, Duration probePatience) {
        threads = Executors.newFixedThreadPool(decoderThreads, new DaemonThreads("frame-decoder"));
        prober = new Prober(probePatience);
        indexes = new VideoIndexes(prober, store);
        decoders = new Decoders(decoderThreads, buffers);
    }

    /** A picture's size, from headers alone. It fails if a video has no such frame. */
    public FrameSize size(FrameRef frame) {
        if (!frame.isStill()) {
            return indexHolding(frame).size();
        }
        MediaSource image = frame.source();
        try (MediaSource.Reader reader = image.open()) {
            return ImageHeader.read(reader, image.length()).size();
        } catch (BadMediaException e) {
            throw e.inImage(image);
        } catch (IOException e) {
            throw WindrowException.from(e, "reading image '%s'".formatted(image.name()));
        }
    }

    /** A video's index, which is built once. Of an mp4 only the headers are read. */
    public VideoIndex index(MediaSource video) {
        return indexes.get(video);
    }

    /** Indexes a video that is about to be imported, and proves that its first frame decodes. Nothing is kept. */
    public VideoIndex examine(MediaSource video) {
        return Objects.requireNonNull(VideoIndex.fromBytes(prober.probe(video, true)));
    }

    public DecodedFrames read(List<FrameRef> frames, PixelSettings settings) {
        return read(
                frames.stream().map(frame -> new FrameRequest(frame, settings)).toList());
    }

    /** Decodes each distinct picture, and each GOP, once. The caller closes the result, and bounds its size. */
    public DecodedFrames read(List<FrameRequest> requests) {
        Ffmpeg.load();
        Map<FrameSlot.Key, FrameSlot> distinct = new LinkedHashMap<>();
        List<FrameSlot> slots = new ArrayList<>(requests.size());
        for (FrameRequest request : requests) {
            slots.add(distinct.computeIfAbsent(FrameSlot.Key.of(request), key -> new FrameSlot(request)));
        }
        DecodedFrames frames = new DecodedFrames(slots, buffers);
        try {
            runAll(plan(distinct.values()));
            return frames;
        } catch (RuntimeException | Error e) {
            frames.close();
            throw e;
        }
    }

    public Counters counters() {
        return new Counters(
                decoders.framesDecoded(),
                decoders.gopsDecoded(),
                prober.probes(),
                decoders.openDecoders(),
                buffers.leasedBytes());
    }

    /** One task for each GOP and each image. */
    private List<Runnable> plan(Collection<FrameSlot> slots) {
        record Gop(String video, int keyframe) {}
        Map<Gop, SortedMap<Integer, List<FrameSlot>>> gops = new LinkedHashMap<>();
        Map<String, List<FrameSlot>> images = new LinkedHashMap<>();
        List<Runnable> tasks = new ArrayList<>();
        for (FrameSlot slot : slots) {
            MediaSource source = slot.frame().source();
            if (slot.frame().isStill()) {
                List<FrameSlot> ofImage = images.computeIfAbsent(source.key(), key -> new ArrayList<>());
                if (ofImage.isEmpty()) {
                    tasks.add(() -> decoders.decodeImage(source, ofImage));
                }
                ofImage.add(slot);
            } else {
                VideoIndex index = indexHolding(slot.frame());
                int packet = index.packetOf(slot.frame().ordinal());
                int keyframe = index.keyframeFor(packet);
                SortedMap<Integer, List<FrameSlot>> ofGop =
                        gops.computeIfAbsent(new Gop(source.key(), keyframe), gop -> new TreeMap<>());
                if (ofGop.isEmpty()) {
                    tasks.add(() -> decoders.decodeGop(source, index, keyframe, ofGop));
                }
                ofGop.computeIfAbsent(packet, number -> new ArrayList<>()).add(slot);
            }
        }
        return tasks;
    }

    /** Returns only once no task can write to a buffer any more, even after a failure or an interrupt. */
    private void runAll(List<Runnable> tasks) {
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Semaphore ended = new Semaphore(0);
        for (Runnable task : tasks) {
            try {
                threads.execute(() -> {
                    try {
                        if (failure.get() == null) {
                            task.run();
                        }
                    } catch (RuntimeException | Error e) {
                        failure.compareAndSet(null, e);
                    } finally {
                        ended.release();
                    }
                });
            } catch (RejectedExecutionException e) {
                failure.compareAndSet(null, stopping(e));
                ended.release();
            }
        }
        try {
            ended.acquire(tasks.size());
        } catch (InterruptedException e) {
            failure.compareAndSet(null, stopping(e));
            ended.acquireUninterruptibly(tasks.size());
            Thread.currentThread().interrupt();
        }
        Throwable first = failure.get();
        if (first != null) {
            throw WindrowException.from(first, "decoding frames");
        }
    }

    private static WindrowException stopping(Exception cause) {
        return new WindrowException(ErrorCode.UNAVAILABLE, "Decoding was stopped. Try again.", cause);
    }

    private VideoIndex indexHolding(FrameRef frame) {
        VideoIndex index = indexes.get(frame.source());
        if (frame.ordinal() < 0 || frame.ordinal() >= index.frameCount()) {
            throw new WindrowException(
                    ErrorCode.INVALID_MEDIA,
                    "A row asks for frame %d of video '%s', which has %d frames. Correct the row, or filter it out."
                            .formatted(frame.ordinal(), frame.source().name(), index.frameCount()));
        }
        return index;
    }

    /** Reads that are under way finish, and free what they hold as they do. */
    @Override
    public void close() {
        threads.shutdown();
        decoders.close();
        buffers.close();
        prober.close();
    }
}
