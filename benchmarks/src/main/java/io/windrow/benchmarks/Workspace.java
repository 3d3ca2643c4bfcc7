package io.windrow.benchmarks;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.Folders;
import io.windrow.engine.formats.ImportRequest;
import io.windrow.engine.formats.Importer;
import io.windrow.engine.formats.source.HubSettings;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.order.Position;
import io.windrow.engine.order.Shuffle;
import io.windrow.engine.order.Steps;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableTags;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteMode;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.EngineSettings;
import io.windrow.engine.version.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.options.Options;
import org.apache.paimon.types.DataTypes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A temporary warehouse, with engines on it whose caches start empty. */
final class Workspace implements AutoCloseable {
    static final int THREADS = Runtime.getRuntime().availableProcessors();
    static final int EPISODE_LENGTH = 200;
    private static final int JOINTS = 7;

    private final Path folder = Files.createTempDirectory("windrow-bench");
    private final Map<String, String> catalogOptions =
            Map.of("warehouse", folder.resolve("warehouse").toString());
    private final Warehouse warehouse = new Warehouse(catalogOptions);
    private final FrameReader frames = new FrameReader(THREADS);
    private final byte[] socket = new byte[256 << 10];
    private int names;

    Workspace() throws IOException {}

    Path folder() {
        return folder;
    }

    Warehouse warehouse() {
        return warehouse;
    }

    Engine coldEngine() {
        CacheFolder cache = new CacheFolder(folder.resolve("cache" + names++), 20L << 30);
        return new Engine(
                warehouse, cache, frames, new EngineSettings(512L << 20, 4, 4L << 30, 65_536), id -> Optional.empty());
    }

    /** Opens the table with Paimon's own API, for a baseline. */
    org.apache.paimon.table.Table paimon(String table) throws Exception {
        try (Catalog catalog = CatalogFactory.createCatalog(CatalogContext.create(Options.fromMap(catalogOptions)))) {
            return catalog.getTable(Identifier.fromString(table));
        }
    }

    /** Writes a table of episodes with random states and actions. */
    void generate(String table, int rows) {
        SplittableRandom random = new SplittableRandom(0);
        generate(table, rows, List.of("state", "action"), JOINTS, row -> joints(random));
    }

    /** Writes a table of episodes with the named columns of vectors. */
    void generate(String table, int rows, List<String> names, int length, LongFunction<float[]> vectors) {
        List<Column> columns = new ArrayList<>(
                List.of(Column.of("episode_index", DataTypes.BIGINT()), Column.of("frame_index", DataTypes.BIGINT())));
        names.forEach(name ->
                columns.add(Column.of(name, DataTypes.ARRAY(DataTypes.FLOAT())).withShape(List.of(length))));
        try (TableWriter writer =
                TableWriter.open(warehouse, TableName.parse(table), columns, Map.of(), WriteMode.CREATE, table)) {
            GenericRow values = new GenericRow(columns.size());
            for (long row = 0; row < rows; row++) {
                values.setField(0, row / EPISODE_LENGTH);
                values.setField(1, row % EPISODE_LENGTH);
                for (int column = 2; column < columns.size(); column++) {
                    values.setField(column, new GenericArray(vectors.apply(row)));
                }
                writer.write(values);
            }
            writer.commit();
        }
    }

    private static float[] joints(SplittableRandom random) {
        float[] joints = new float[JOINTS];
        for (int joint = 0; joint < JOINTS; joint++) {
            joints[joint] = random.nextFloat();
        }
        return joints;
    }

    void importRecording(Path recording, String table) throws IOException {
        Sources sources = new Sources(
                new ImportRoots(List.of(recording)),
                folder.resolve("downloads"),
                folder.resolve("uploads"),
                HubSettings.fromEnvironment(Map.of()));
        new Importer(warehouse, sources, frames)
                .run(
                        new ImportRequest(
                                recording.toString(), TableName.parse(table), null, WriteMode.CREATE, Map.of()),
                        table,
                        Progress.NONE);
    }

    /** Padded windows of some columns, where {@code action} has the given number of steps. */
    static JsonNode spec(String table, List<String> columns, int actionSteps) {
        return JsonMapper.shared()
                .valueToTree(Map.of(
                        "query",
                        Map.of("table", table),
                        "columns",
                        columns,
                        "frame_offsets",
                        Map.of("action", IntStream.range(0, actionSteps).toArray()),
                        "boundary",
                        "pad"));
    }

    /** Pins a spec, doing everything that the server's pin job does except its writes to PostgreSQL. */
    Manifest pin(Engine engine, JsonNode spec) {
        List<SnapshotRef> held = engine.draft("windows", spec).sources().stream()
                .map(source -> new TableTags(warehouse).hold(source, TableTags.RESERVED_PREFIX + names++))
                .toList();
        return engine.draft("windows", spec, held).index(Progress.NONE);
    }

    /** Writes a batch as Arrow, copying every byte once as a socket would. */
    void serve(Engine engine, Manifest version, long[] indices) throws IOException {
        engine.writer().write(engine.open(version).batch(indices), length -> bytes -> {
            while (bytes.hasRemaining()) {
                bytes.get(socket, 0, Math.min(socket.length, bytes.remaining()));
            }
        });
    }

    static Steps shuffled(Manifest version, int batchSize) {
        return new Steps(version.numSamples(), new Shuffle.Full(0), batchSize, true, null, Position.START);
    }

    @Override
    public void close() throws IOException {
        frames.close();
        warehouse.close();
        Folders.delete(folder);
    }
}
