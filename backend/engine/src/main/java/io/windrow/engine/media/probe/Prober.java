package io.windrow.engine.media.probe;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.ffmpeg.BadMediaException;
import io.windrow.engine.media.ffmpeg.IdlePool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** Indexes videos in a few child processes, which are reused and end when there is nothing to do. */
public final class Prober implements AutoCloseable {
    private static final int MOST_PROCESSES = 2;
    private static final Duration IDLE_TIME = Duration.ofMinutes(1);

    private final Duration patience;
    private final Semaphore turns = new Semaphore(MOST_PROCESSES, true);
    private final IdlePool<Boolean, ProbeProcess> idle = new IdlePool<>(MOST_PROCESSES, key -> 1, ProbeProcess::close);
    private final ScheduledThreadPoolExecutor watchdog =
            new ScheduledThreadPoolExecutor(1, new DaemonThreads("video-probe-watchdog"));
    private final LongAdder probes = new LongAdder();
    private volatile long lastProbeNanos;

    public Prober(Duration patience) {
        this.patience = patience;
        watchdog.setRemoveOnCancelPolicy(true);
        var unused = watchdog.scheduleWithFixedDelay(this::endIdleProcesses, 1, 1, TimeUnit.MINUTES);
    }

    /** Indexes a video, and returns the index in its stored form. */
    public byte[] probe(MediaSource video, boolean tryDecoding) {
        probes.increment();
        turns.acquireUninterruptibly();
        try (MediaSource.Reader reader = video.open()) {
            ProbeProcess process = process();
            try {
                return process.probe(reader, video.length(), tryDecoding, patience);
            } finally {
                lastProbeNanos = System.nanoTime();
                idle.put(true, process);
            }
        } catch (BadMediaException e) {
            throw e.inVideo(video);
        } catch (IOException | UncheckedIOException e) {
            throw WindrowException.from(e, "reading video '%s'".formatted(video.name()));
        } finally {
            turns.release();
        }
    }

    public long probes() {
        return probes.sum();
    }

    private ProbeProcess process() {
        ProbeProcess process;
        while ((process = idle.take(true)) != null) {
            if (process.isAlive()) {
                return process;
            }
            process.close();
        }
        return ProbeProcess.start(watchdog);
    }

    private void endIdleProcesses() {
        if (System.nanoTime() - lastProbeNanos > IDLE_TIME.toNanos()) {
            idle.clear();
        }
    }

    @Override
    public void close() {
        idle.close();
        watchdog.shutdown();
    }
}
