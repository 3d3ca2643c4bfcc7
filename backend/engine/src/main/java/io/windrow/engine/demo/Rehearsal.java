package io.windrow.engine.demo;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.Folders;
import io.windrow.engine.formats.ImportRequest;
import io.windrow.engine.formats.Importer;
import io.windrow.engine.formats.source.HubSettings;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableTags;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteMode;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.EngineSettings;
import io.windrow.engine.version.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Imports, pins and reads one tiny episode in a temporary folder, so that the JVM loads the classes for all three. */
public final class Rehearsal {
    private static final String TABLE = "demo.rehearsal";
    private static final long ROOM_BYTES = 16 << 20;
    private static final int MOST_OFFSETS = 1024;

    private Rehearsal() {}

    public static void run() throws IOException {
        Path folder = Files.createTempDirectory("windrow-rehearsal").toRealPath();
        try {
            runIn(folder);
        } finally {
            Folders.delete(folder);
        }
    }

    private static void runIn(Path folder) throws IOException {
        Path recording = folder.resolve("recording");
        DemoRecording.writeTiny(recording);
        JsonNode spec = JsonMapper.shared()
                .valueToTree(Map.of(
                        "query",
                        Map.of("table", TABLE),
                        "frame_offsets",
                        Map.of(DemoRecording.ACTION, List.of(0, 1)),
                        "boundary",
                        "pad"));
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
                            new ImportRequest(
                                    recording.toString(), TableName.parse(TABLE), null, WriteMode.CREATE, Map.of()),
                            "rehearsal",
                            Progress.NONE);
            List<SnapshotRef> held = engine.draft("windows", spec).sources().stream()
                    .map(source -> new TableTags(warehouse).hold(source, TableTags.RESERVED_PREFIX + "rehearsal"))
                    .toList();
            Manifest version = engine.draft("windows", spec, held).index(Progress.NONE);
            engine.writer().write(engine.open(version).batch(new long[] {0}), length -> bytes -> {});
        }
    }
}
