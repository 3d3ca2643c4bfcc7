package io.windrow.benchmarks;

import io.windrow.engine.demo.Scratch;
import io.windrow.engine.order.Position;
import io.windrow.engine.order.Shuffle;
import io.windrow.engine.order.Steps;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.WriteMode;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.EngineSettings;
import io.windrow.engine.version.Manifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

/** A temporary warehouse with made-up tables. */
final class Workspace extends Scratch {
    static final int THREADS = Runtime.getRuntime().availableProcessors();
    static final int EPISODE_LENGTH = 200;
    private static final int JOINTS = 7;

    private final byte[] socket = new byte[256 << 10];

    Workspace() throws IOException {
        super(THREADS);
    }

    Engine coldEngine() {
        return coldEngine(20L << 30, new EngineSettings(512L << 20, 4, 4L << 30, 65_536));
    }

    /** Opens the table with Paimon's own API, for a baseline. */
    org.apache.paimon.table.Table paimon(String table) throws Exception {
        try (Catalog catalog = CatalogFactory.createCatalog(CatalogContext.create(Options.fromMap(catalogOptions())))) {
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
                TableWriter.open(warehouse(), TableName.parse(table), columns, Map.of(), WriteMode.CREATE, table)) {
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
}
