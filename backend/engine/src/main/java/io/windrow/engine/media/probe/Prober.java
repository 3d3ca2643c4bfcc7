package io.windrow.engine.media.probe;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.ffmpeg.BadMediaException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** Indexes videos in a few child processes, which are reused and end when there is nothing to do. */
public final class Prober implements AutoCloseable {
    private static final int MOST_PROCESSES = 2;
    private static final Duration IDLE_TIME = Duration.ofMinutes(1);

    /** A probe usually ends within this time, and starting another process takes longer. */
    private static final long WAIT_FOR_BUSY_MILLIS = 250;

    private final Duration patience;
    private final Semaphore turns = new Semaphore(MOST_PROCESSES, true);
    private final BlockingDeque<ProbeProcess> idle = new LinkedBlockingDeque<>();
    private final Object starting = new Object();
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
                idle.push(process);
                if (watchdog.isShutdown()) {
                    endIdle();
                }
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

    private ProbeProcess process() throws InterruptedIOException {
        synchronized (starting) {
            long wait = turns.availablePermits() < MOST_PROCESSES - 1 ? WAIT_FOR_BUSY_MILLIS : 0;
            try {
                for (ProbeProcess process;
                        (process = idle.poll(wait, TimeUnit.MILLISECONDS)) != null;
                        process.close()) {
                    if (process.isAlive()) {
                        return process;
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
            return ProbeProcess.start(watchdog);
        }
    }

    private void endIdle() {
        for (ProbeProcess process; (process = idle.poll()) != null; ) {
            process.close();
        }
    }

    private void endIdleProcesses() {
        if (System.nanoTime() - lastProbeNanos > IDLE_TIME.toNanos()) {
            endIdle();
        }
    }

    @Override
    public void close() {
        watchdog.shutdown();
        endIdle();
    }
}
