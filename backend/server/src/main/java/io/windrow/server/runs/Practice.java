package io.windrow.server.runs;

import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.version.Samples;
import io.windrow.server.http.Traffic;
import io.windrow.server.samples.BatchMetrics;
import java.io.IOException;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Makes batches for nobody until the first trainer comes, so that the JVM compiles their code while it is idle. */
@Component
class Practice {
    private static final int BATCH_SIZE = 64;
    private static final int MOST_BATCHES = 3000;
    private static final Duration LONGEST = Duration.ofSeconds(3);
    private static final Duration PAUSE = Duration.ofMillis(20);

    private final BatchWriter writer;
    private final BatchMetrics metrics;
    private final Traffic traffic;
    private volatile boolean isOver;

    Practice(BatchWriter writer, BatchMetrics metrics, Traffic traffic) {
        this.traffic = traffic;
        this.writer = writer;
        this.metrics = metrics;
    }

    @EventListener({Run.class, ContextClosedEvent.class})
    void end() {
        isOver = true;
    }

    /** Draws from so many samples, at least one. Returns the number of batches that were made. */
    int with(Samples version, long samples) throws IOException {
        SplittableRandom random = new SplittableRandom(0);
        long start = System.nanoTime();
        // A trainer that resumes creates no run, so only its batches show that it has come.
        long sent = metrics.batchesSent();
        int made = 0;
        while (made < MOST_BATCHES
                && !isOver
                && metrics.batchesSent() == sent
                && System.nanoTime() - start < LONGEST.toNanos()) {
            if (traffic.isIdle()) {
                long[] indices = random.longs(BATCH_SIZE, 0, samples).toArray();
                writer.write(version.batch(indices), length -> bytes -> {});
                made++;
            } else {
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
        return made;
    }
}
