package io.windrow.server.demo;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.Folders;
import io.windrow.engine.demo.DemoRecording;
import io.windrow.engine.formats.ImportRequest;
import io.windrow.engine.formats.Importer;
import io.windrow.engine.formats.source.HubSettings;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableTags;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteMode;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.EngineSettings;
import io.windrow.engine.version.Manifest;
import io.windrow.server.startup.Relaunch;
import io.windrow.server.versions.Versions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Imports, pins and reads one tiny episode in a temporary folder, before a server that has no version writes the
 * class-data archive. A build has only one archive, which would otherwise lack the classes for all three.
 */
@Component
class Rehearsal {
    private static final Logger log = LoggerFactory.getLogger(Rehearsal.class);
    private static final long ROOM_BYTES = 16 << 20;
    private static final int MOST_OFFSETS = 1024;

    private final Versions versions;

    Rehearsal(Versions versions) {
        this.versions = versions;
    }

    @EventListener(ContextClosedEvent.class)
    void beforeArchiving() {
        try {
            if (Relaunch.isMakingArchive() && versions.lastUsed().isEmpty()) {
                Path folder = Files.createTempDirectory("windrow-rehearsal").toRealPath();
                try {
                    rehearse(folder);
                } finally {
                    Folders.delete(folder);
                }
            }
        } catch (IOException | RuntimeException e) {
            log.debug("The archive will lack the classes for importing and reading", e);
        }
    }

    private static void rehearse(Path folder) throws IOException {
        Path recording = folder.resolve("recording");
        DemoRecording.writeTiny(recording);
        try (Warehouse warehouse = new Warehouse(
                        Map.of("warehouse", folder.resolve("warehouse").toString()));
                FrameReader frames = new FrameReader(1);
                Engine engine = new Engine(
                        warehouse,
                        new CacheFolder(folder.resolve("cache"), ROOM_BYTES),
                        frames,
                        new EngineSettings(ROOM_BYTES, 1, ROOM_BYTES, MOST_OFFSETS),
                        id -> Optional.empty())) {
            Sources sources = new Sources(
                    new ImportRoots(List.of(recording)),
                    folder.resolve("downloads"),
                    folder.resolve("uploads"),
                    HubSettings.fromEnvironment(Map.of()));
            new Importer(warehouse, sources, frames)
                    .run(
                            new ImportRequest(recording.toString(), Demo.TABLE, null, WriteMode.CREATE, Map.of()),
                            "rehearsal",
                            Progress.NONE);
            List<SnapshotRef> held = engine.draft("windows", Demo.spec()).sources().stream()
                    .map(source -> new TableTags(warehouse).hold(source, TableTags.RESERVED_PREFIX + "rehearsal"))
                    .toList();
            Manifest version = engine.draft("windows", Demo.spec(), held).index(Progress.NONE);
            engine.writer().write(engine.open(version).batch(new long[] {0}), length -> bytes -> {});
        }
    }
}
