package io.windrow.engine.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.stream.Stream;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.options.ExpireConfig;
import org.apache.paimon.options.Options;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableCommit;

/**
 * Another engine, as a program for the fault test. It takes catalog options as {@code KEY=VALUE}. For each table
 * named on its input, it commits an empty snapshot, expires all earlier ones, and answers with a line.
 */
public final class Expirer {
    private Expirer() {}

    public static void main(String[] arguments) throws Exception {
        Options options = new Options();
        Stream.of(arguments).map(option -> option.split("=", 2)).forEach(option -> options.set(option[0], option[1]));
        options.set("cache-enabled", "false");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try (Catalog catalog = CatalogFactory.createCatalog(CatalogContext.create(options))) {
            for (String name = input.readLine(); name != null; name = input.readLine()) {
                FileStoreTable table = (FileStoreTable) catalog.getTable(Identifier.fromString(name));
                try (BatchTableCommit commit = table.newBatchWriteBuilder().newCommit()) {
                    commit.truncateTable();
                }
                ExpireConfig keepOne = ExpireConfig.builder()
                        .snapshotRetainMin(1)
                        .snapshotRetainMax(1)
                        .snapshotMaxDeletes(Integer.MAX_VALUE / 2)
                        .build();
                System.out.println(table.newExpireSnapshots().config(keepOne).expire());
            }
        }
    }
}
