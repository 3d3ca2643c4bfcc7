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

/** A warehouse in a temporary folder, to import into and pin without a server. Closing it deletes the folder. */
public class Scratch implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("windrow-scratch").toRealPath();
    private final Map<String, String> catalogOptions =
            Map.of("warehouse", folder.resolve("warehouse").toString());
    private final Warehouse warehouse = new Warehouse(catalogOptions);
    private final FrameReader frames;
    private int names;

    public Scratch(int decodingThreads) throws IOException {
        this.frames = new FrameReader(decodingThreads);
    }

    public Path folder() {
        return folder;
    }

    public Map<String, String> catalogOptions() {
        return catalogOptions;
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    /** An engine whose cache starts empty. */
    public Engine coldEngine(long cacheBytes, EngineSettings settings) {
        CacheFolder cache = new CacheFolder(folder.resolve("cache" + names++), cacheBytes);
        return new Engine(warehouse, cache, frames, settings, id -> Optional.empty());
    }

    public void importRecording(Path recording, String table) throws IOException {
        Sources sources = new Sources(
                new ImportRoots(List.of(recording)),
                folder.resolve("downloads"),
                folder.resolve("uploads"),
                HubSettings.fromEnvironment(Map.of()));
        ImportRequest request =
                new ImportRequest(recording.toString(), TableName.parse(table), null, WriteMode.CREATE, Map.of());
        new Importer(warehouse, sources, frames).run(request, table, Progress.NONE);
    }

    /** Pins a spec of windows, doing everything that the server's pin job does except its writes to PostgreSQL. */
    public Manifest pin(Engine engine, JsonNode spec) {
        List<SnapshotRef> held = engine.draft("windows", spec).sources().stream()
                .map(source -> new TableTags(warehouse).hold(source, TableTags.RESERVED_PREFIX + names++))
                .toList();
        return engine.draft("windows", spec, held).index(Progress.NONE);
    }

    @Override
    public void close() throws IOException {
        frames.close();
        warehouse.close();
        Folders.delete(folder);
    }
}
