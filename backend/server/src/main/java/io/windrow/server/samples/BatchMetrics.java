package io.windrow.server.samples;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Counts what trainers are sent, and how long they wait. */
@Component
public class BatchMetrics {
    /** Seconds that a loader has kept its training loop waiting since it last said so. */
    public static final String WAITED_HEADER = "Windrow-Waited";

    private static final Pattern SECONDS = Pattern.compile("\\d{1,6}(\\.\\d{1,9})?");

    private final Counter samples;
    private final Counter bytes;
    private final Counter waited;
    private final Timer batches;

    BatchMetrics(MeterRegistry registry) {
        samples = Counter.builder("windrow.samples")
                .description("Samples sent in whole batches")
                .register(registry);
        bytes = Counter.builder("windrow.sent.bytes")
                .description("Bytes of those batches")
                .register(registry);
        waited = Counter.builder("windrow.trainer.wait.seconds")
                .description("Time that training loops stood still for a batch, as their loaders report it")
                .register(registry);
        batches = Timer.builder("windrow.batch")
                .description("From the plan of a batch to its last byte")
                .serviceLevelObjectives(LongStream.of(5, 25, 100, 250, 1000, 2500, 10_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(registry);
    }

    void sent(long rows, long length, long startNanos) {
        samples.increment((double) rows);
        bytes.increment((double) length);
        batches.record(Duration.ofNanos(System.nanoTime() - startNanos));
    }

    public long batchesSent() {
        return batches.count();
    }

    /** Records the header's waiting time. A malformed value is ignored, so it cannot fail a batch. */
    public void noteWait(@Nullable String header) {
        if (header != null && SECONDS.matcher(header).matches()) {
            waited.increment(Double.parseDouble(header));
        }
    }
}
