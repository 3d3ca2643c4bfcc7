package io.windrow.engine.media;

import io.windrow.engine.media.cache.FrameKey;
import io.windrow.engine.media.cache.FrameStore;
import io.windrow.engine.media.read.DecoderThreads;
import io.windrow.engine.media.read.DecodingTasks;
import io.windrow.engine.media.read.FrameBuffers;
import io.windrow.engine.media.read.FrameSlot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A promise that some frames will be read soon. The cache favours them until this is closed. It is not thread-safe. */
public final class Forecast implements AutoCloseable {
    private final Map<FrameKey, FrameRequest> frames = new LinkedHashMap<>();
    private final DecodingTasks tasks;
    private final DecoderThreads threads;
    private final FrameBuffers buffers;
    private final long due;
    private boolean decoding;

    Forecast(
            List<FrameRequest> requests,
            long framesAhead,
            DecodingTasks tasks,
            DecoderThreads threads,
            FrameBuffers buffers) {
        requests.forEach(request -> frames.put(FrameKey.of(request), request));
        this.tasks = tasks;
        this.threads = threads;
        this.buffers = buffers;
        this.due = tasks.cache().expect(frames.keySet(), framesAhead);
    }

    /** Whether the cache has all of the frames now. */
    public boolean isCached() {
        return frames.keySet().stream().allMatch(tasks.cache()::has);
    }

    /** Queues the frames to be decoded into the cache whenever no read is waiting for a decoder. */
    public void decodeSoon() {
        if (decoding) {
            return;
        }
        decoding = true;
        FrameStore cache = tasks.cache();
        List<FrameSlot> slots = frames.entrySet().stream()
                .filter(frame -> !cache.has(frame.getKey()))
                .map(frame -> FrameSlot.forCache(frame.getValue(), cache, buffers))
                .toList();
        tasks.forCache(slots, due).forEach(task -> threads.runWhenIdle(this, due, task));
    }

    @Override
    public void close() {
        tasks.cache().withdraw(frames.keySet(), due);
        if (decoding) {
            threads.dropTasksOf(this);
        }
    }
}
