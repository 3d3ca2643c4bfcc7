package io.windrow.server.runs;

import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.demo.Rehearsal;
import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.media.FrameCache;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.ReadAhead;
import io.windrow.server.idempotency.StoredAnswers;
import io.windrow.server.startup.Relaunch;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import jakarta.validation.Validator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.data.repository.Repository;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads one sample of the version that was used last, in the background after a start, so that a trainer's first batch
 * does not wait for classes and native libraries to load. Then it leaves the idle time to {@link Practice}.
 */
@Component
@ConditionalOnBooleanProperty(name = "windrow.reads.warm-up", matchIfMissing = true)
class WarmUp {
    private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);

    /** Opening a version without cameras may index every row, so only a small one is opened unasked. */
    private static final long MOST_ROWS = 500_000;

    private final Versions versions;
    private final Runs runs;
    private final BatchWriter writer;
    private final Snapshots snapshots;
    private final FrameCache cache;
    private final ReadAhead readAhead;
    private final Practice practice;
    private final JsonMapper json;
    private final Validator validator;
    private final StoredAnswers answers;
    private final ObjectProvider<Repository<?, ?>> repositories;

    WarmUp(
            Versions versions,
            Runs runs,
            BatchWriter writer,
            Snapshots snapshots,
            FrameCache cache,
            ReadAhead readAhead,
            Practice practice,
            JsonMapper json,
            Validator validator,
            StoredAnswers answers,
            ObjectProvider<Repository<?, ?>> repositories) {
        this.versions = versions;
        this.runs = runs;
        this.writer = writer;
        this.snapshots = snapshots;
        this.cache = cache;
        this.readAhead = readAhead;
        this.practice = practice;
        this.json = json;
        this.validator = validator;
        this.answers = answers;
        this.repositories = repositories;
    }

    @EventListener(ApplicationReadyEvent.class)
    void begin() {
        // The frame cache is empty after a crash, when a trainer is about to resume.
        boolean isCacheEmpty = cache.bytes() == 0;
        new DaemonThreads("warm-up").newThread(() -> run(isCacheEmpty, false)).start();
    }

    /** A build has one class-data archive, which its first server writes as it stops, whether or not it has read a batch. */
    @EventListener(ContextClosedEvent.class)
    void beforeArchiving() {
        if (Relaunch.isMakingArchive()) {
            practice.end();
            run(false, true);
            // Asking for a repository builds it.
            repositories.forEach(unused -> {});
        }
    }

    private void run(boolean preparesCache, boolean rehearses) {
        try {
            Version version = versions.lastUsed().orElse(null);
            if (version != null) {
                read(version, preparesCache);
            } else if (rehearses) {
                Rehearsal.run();
            }
        } catch (IOException | RuntimeException e) {
            LOG.debug("Cannot warm up", e);
        }
    }

    private void read(Version version, boolean preparesCache) throws IOException {
        String id = version.id().toString();
        Manifest manifest = versions.manifest(id);
        boolean hasCameras =
                manifest.columns().stream().anyMatch(field -> field.role().equals("camera"));
        // This comes before the slow read, so that it does not replace what a new run has asked for meanwhile.
        if (hasCameras && preparesCache) {
            readAhead.prepare(manifest);
        }
        boolean isReadable = manifest.numSamples() > 0
                && (hasCameras
                        || manifest.sources().stream()
                                        .mapToLong(snapshots::storedRows)
                                        .sum()
                                <= MOST_ROWS);
        if (isReadable) {
            writer.write(versions.open(id).batch(new long[] {0}), length -> bytes -> {});
        }
        prepareForNewRun(version);
        // With cameras the idle time goes to preparing the frame cache.
        if (isReadable && !hasCameras) {
            LOG.debug("Practised with {} batches", practice.with(versions.open(id), manifest.numSamples()));
        }
    }

    /** Goes through the slow parts of a trainer's first requests, and stores nothing. */
    private void prepareForNewRun(Version version) {
        List<?> lastRun = runs.list(version.id().toString(), Long.MAX_VALUE, 1).stream()
                .map(RunRow::view)
                .toList();
        json.writeValue(OutputStream.nullOutputStream(), List.of(version, lastRun));
        validator.validate(json.convertValue(Map.of("version", version.id()), NewRun.class));
        answers.warmUp();
    }
}
