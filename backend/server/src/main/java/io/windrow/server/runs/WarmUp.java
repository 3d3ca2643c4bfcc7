package io.windrow.server.runs;

import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.version.Manifest;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.event.ApplicationReadyEvent;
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
    private final JsonMapper json;

    WarmUp(Versions versions, Runs runs, BatchWriter writer, JsonMapper json) {
        this.versions = versions;
        this.runs = runs;
        this.writer = writer;
        this.json = json;
    }

    @EventListener(ApplicationReadyEvent.class)
    void begin() {
        new DaemonThreads("warm-up").newThread(this::run).start();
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
                writer.write(versions.open(id).batch(new long[] {0}), length -> bytes -> {});
            }
        } catch (IOException | RuntimeException e) {
            LOG.debug("Cannot warm up", e);
        }
    }
}
