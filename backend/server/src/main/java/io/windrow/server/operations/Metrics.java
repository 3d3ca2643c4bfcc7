package io.windrow.server.operations;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.media.FrameReader;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import org.springframework.stereotype.Component;

/** Publishes the engine's counters and the number of open jobs as metrics. */
@Component
class Metrics {
    private final MeterRegistry registry;

    Metrics(MeterRegistry registry, ColumnCache columnCache, BatchWriter writer, FrameReader frames, Jobs jobs) {
        this.registry = registry;
        count("windrow.frames.decoded", "Frames decoded, with those on the way from a keyframe", () ->
                (double) frames.counters().framesDecoded());
        count(
                "windrow.decode.seconds",
                "Decoder threads' time on fetching, decoding and converting",
                () -> (double) frames.decodeTime().toNanos() / 1e9);
        String hits = "Frames, or chunks of columns, that were at hand";
        count("windrow.cache.hits", hits, () -> (double) frames.counters().cacheHits(), "cache", "frames");
        count("windrow.cache.hits", hits, () -> (double) columnCache.hits(), "cache", "columns");
        String misses = "Frames, or chunks of columns, that a reader had to wait for";
        count("windrow.cache.misses", misses, () -> (double) frames.cacheMisses(), "cache", "frames");
        count("windrow.cache.misses", misses, () -> (double) columnCache.misses(), "cache", "columns");
        Gauge.builder("windrow.in.flight.bytes", writer::leasedBytes)
                .description("Memory that batches hold now")
                .register(registry);
        for (Job.State state : List.of(Job.State.QUEUED, Job.State.RUNNING)) {
            Gauge.builder("windrow.jobs", () -> jobs.count(state))
                    .description("Open jobs of all replicas")
                    .tag("state", state.name().toLowerCase(Locale.ROOT))
                    .register(registry);
        }
    }

    private void count(String name, String description, DoubleSupplier total, String... tags) {
        // A counter holds its subject weakly, so the subject is this bean.
        FunctionCounter.builder(name, this, unused -> total.getAsDouble())
                .description(description)
                .tags(tags)
                .register(registry);
    }
}
