package io.windrow.benchmarks;

import io.windrow.engine.job.Progress;
import io.windrow.engine.order.Steps;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.WriteMode;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Manifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import tools.jackson.databind.json.JsonMapper;

/** Times the temporal index of 50 million events, compared with that of 5 million. */
public final class HistoryBenchmark {
    private static final int EVENTS = 50_000_000;
    private static final int EVENTS_PER_CUSTOMER = 50;
    private static final int HEAVY_CUSTOMERS = 3;
    private static final int PRODUCTS = 10_000;
    private static final long YEAR = 365 * 86_400;
    private static final int BATCH = 512;
    private static final int BATCHES = 200;

    private static final String SPEC = """
            {"tables": {"customers": {"table": "%1$s.customers", "primary_key": "id"}, "products": {"table": "%1$s.products", "primary_key": "id"},
                        "orders": {"table": "%1$s.orders", "primary_key": "id", "time": "at"}},
             "links": {"buyer": {"from": "orders", "column": "customer", "to": "customers"}, "item": {"from": "orders", "column": "product", "to": "products"}},
             "entity": {"table": "customers"}, "anchors": {"times": ["1970-07-01", "1970-10-01"]},
             "neighborhoods": {"main": {"hops": [{"~buyer": 16}, {"item": 1}], "fields": {"orders": {"price": {"column": "price"}}}}},
             "labels": {"orders": {"agg": "count", "rows": {"path": ["~buyer"], "window": ["P0D", "P30D"]}}}}""";

    private HistoryBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.printf(
                "Relational history, in a heap of %d MiB%n",
                Runtime.getRuntime().maxMemory() >> 20);
        try (Workspace workspace = new Workspace();
                Engine engine = workspace.coldEngine()) {
            // The first size only warms up the JVM.
            List<Integer> sizes = List.of(EVENTS / 25, EVENTS / 10, EVENTS);
            List<Manifest> versions = new ArrayList<>();
            double[] builds = new double[sizes.size()];
            for (int events : sizes) {
                generate(workspace, "shop" + events, events);
                long start = System.nanoTime();
                versions.add(engine.draft("temporal", JsonMapper.shared().readTree(SPEC.formatted("shop" + events)))
                        .index(Progress.NONE));
                builds[versions.size() - 1] = (double) (System.nanoTime() - start) / 1e9;
            }
            double[] serving = Timing.medianSeconds(
                    () -> serve(workspace, engine, versions.get(1)), () -> serve(workspace, engine, versions.get(2)));
            Timing.print("build, 5 million events", builds[1], "s");
            Timing.print("build, 50 million events", builds[2], "s");
            Timing.print("serving, 5 million events", BATCH * BATCHES / serving[0], "samples/s");
            Timing.print("serving, 50 million events", BATCH * BATCHES / serving[1], "samples/s");
            Timing.printAtMost("build, 50 million to 5 million", builds[2] / builds[1], 12);
            Timing.printAtLeast("rate, 50 million to 5 million", serving[0] / serving[1], 0.5);
        }
    }

    /** Every batch has the customers with the most orders, whose keys come first. */
    private static void serve(Workspace workspace, Engine engine, Manifest version) throws IOException {
        Steps steps = Workspace.shuffled(version, BATCH);
        for (int step = 0; step < BATCHES; step++) {
            long[] indices = steps.indices(step, 0, 1);
            IntStream.range(0, HEAVY_CUSTOMERS).forEach(i -> indices[i] = i);
            workspace.serve(engine, version, indices);
        }
    }

    /** Orders in no order of time, a fifth of them by a few customers. */
    private static void generate(Workspace workspace, String database, int events) {
        SplittableRandom random = new SplittableRandom(0);
        int customers = events / EVENTS_PER_CUSTOMER;
        write(workspace, database + ".customers", List.of("id"), customers, id -> GenericRow.of(id));
        write(workspace, database + ".products", List.of("id"), PRODUCTS, id -> GenericRow.of(id));
        write(
                workspace,
                database + ".orders",
                List.of("id", "customer", "product", "at", "price"),
                events,
                id -> GenericRow.of(
                        id,
                        random.nextLong(id % 5 == 0 ? HEAVY_CUSTOMERS : customers),
                        random.nextLong(PRODUCTS),
                        random.nextLong(YEAR),
                        random.nextLong(100)));
    }

    private static void write(
            Workspace workspace, String table, List<String> names, int rows, LongFunction<GenericRow> row) {
        List<Column> columns =
                names.stream().map(name -> Column.of(name, DataTypes.BIGINT())).toList();
        try (TableWriter writer = TableWriter.open(
                workspace.warehouse(), TableName.parse(table), columns, Map.of(), WriteMode.CREATE, table)) {
            LongStream.range(0, rows).mapToObj(row).forEach(writer::write);
            writer.commit();
        }
    }
}
