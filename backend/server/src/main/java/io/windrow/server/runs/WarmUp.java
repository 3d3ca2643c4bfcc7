package io.windrow.server.runs;

import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.media.FrameCache;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.ReadAhead;
import io.windrow.server.startup.Relaunch;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads one sample in the background after a start, so that a trainer's first batch does not wait for classes and
 * native libraries to load. It reads only a version with cameras, since opening another kind may build a large index.
 */
@Component
@ConditionalOnBooleanProperty(name = "windrow.reads.warm-up", matchIfMissing = true)
class WarmUp {
    private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);

    private final Versions versions;
    private final Runs runs;
    private final BatchWriter writer;
    private final FrameCache cache;
    private final ReadAhead readAhead;
    private final JsonMapper json;

    WarmUp(Versions versions, Runs runs, BatchWriter writer, FrameCache cache, ReadAhead readAhead, JsonMapper json) {
        this.cache = cache;
        this.readAhead = readAhead;
        this.versions = versions;
        this.runs = runs;
        this.writer = writer;
        this.json = json;
    }

    @EventListener(ApplicationReadyEvent.class)
    void begin() {
        new DaemonThreads("warm-up").newThread(this::run).start();
    }

    /** A server's first session may only import and pin, and its archive should have the classes for reading too. */
    @EventListener(ContextClosedEvent.class)
    void beforeArchiving() {
        if (Relaunch.isMakingArchive()) {
            run();
        }
    }

    private void run() {
        try {
            Version version = versions.lastUsed().orElse(null);
            if (version == null) {
                return;
            }
            String id = version.id().toString();
            json.writeValue(
                    OutputStream.nullOutputStream(),
                    List.of(
                            version,
                            runs.list(id, Long.MAX_VALUE, 1).stream()
                                    .map(RunRow::view)
                                    .toList()));
            Manifest manifest = versions.manifest(id);
            if (manifest.numSamples() > 0
                    && manifest.columns().stream()
                            .anyMatch(field -> field.role().equals("camera"))) {
                boolean isCacheEmpty = cache.bytes() == 0;
                writer.write(versions.open(id).batch(new long[] {0}), length -> bytes -> {});
                if (isCacheEmpty) {
                    // As after a crash, when the trainer is about to resume.
                    readAhead.prepare(manifest);
                }
            }
        } catch (IOException | RuntimeException e) {
            LOG.debug("Cannot warm up", e);
        }
    }
}
