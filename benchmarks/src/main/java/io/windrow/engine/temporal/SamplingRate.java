package io.windrow.engine.temporal;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.job.Progress;
import io.windrow.engine.order.Shuffle;
import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.Warehouse;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/** Draws a spec's neighbourhoods on one thread, without Arrow. It is in the engine's package to reach the sampler. */
public final class SamplingRate {
    private static final int WARM_UPS = 20;
    private static final int EPOCHS = 40;

    private SamplingRate() {}

    /** Takes a warehouse, an empty folder and a spec, and prints samples a second and nodes a sample. */
    public static void main(String[] arguments) {
        ExecutorService loaders = Executors.newSingleThreadExecutor();
        try (Warehouse warehouse = new Warehouse(Map.of("warehouse", arguments[0]))) {
            CacheFolder folder = new CacheFolder(Path.of(arguments[1]), 1L << 30);
            ColumnCache cache = new ColumnCache(folder, loaders);
            SpecNode root = TemporalSpec.root(JsonMapper.shared().readTree(arguments[2]));
            TemporalSpec spec = TemporalSpec.read(
                    root,
                    TemporalSpec.references(root).stream()
                            .collect(Collectors.toMap(
                                    SpecNode::pointer,
                                    reference -> Query.resolve(
                                            reference.retaining(Schema.REFERENCE), new Snapshots(warehouse)))));
            IndexFiles files = new IndexFiles(folder, true, 1, Progress.NONE);
            Database data = new Database(spec.schema(), files, 1, cache);
            Anchors anchors = new Anchors(spec, data, files, cache);
            Neighborhood shape = spec.neighborhoods().values().iterator().next();
            Sampler sampler = new Sampler(shape, data);
            long start = 0;
            long nodes = 0;
            for (int epoch = 0; epoch < WARM_UPS + EPOCHS; epoch++) {
                start = epoch == WARM_UPS ? System.nanoTime() : start;
                LongUnaryOperator order = new Shuffle.Full(0).epoch(anchors.count(), epoch);
                for (int position = 0; position < anchors.count(); position++) {
                    int sample = (int) order.applyAsLong(position);
                    sampler.draw(anchors.entity(sample), anchors.time(sample));
                    for (int table = 0; table < shape.tables().size(); table++) {
                        nodes += sampler.nodes(table);
                    }
                }
            }
            double samples = anchors.count();
            System.out.println(EPOCHS * samples * 1e9 / (double) (System.nanoTime() - start) + " "
                    + (double) nodes / samples / (WARM_UPS + EPOCHS));
        } finally {
            loaders.shutdown();
        }
    }
}
