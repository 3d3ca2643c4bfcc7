package io.windrow.engine.formats;

import static io.windrow.engine.formats.ParquetFixtures.ids;
import static io.windrow.engine.table.WriteMode.APPEND;
import static io.windrow.engine.table.WriteMode.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.RecordedProgress;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.StoredRows;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.VideoFile;
import io.windrow.engine.table.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.options.Options;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

class ImporterTest extends ImportTestBase {
    @Test
    void aRetriedJobNeedsNoSourceAndAddsNothing() throws IOException {
        Path file = ids(root.resolve("a.parquet"), 1, 2);
        ImportResult first = importer.run(request(file, CREATE), "job", progress);
        Files.delete(file);
        assertThat(importer.run(request(file, CREATE), "job", progress))
                .isEqualTo(first)
                .isEqualTo(new ImportResult("db.t", 1, 2));
    }

    @Test
    void aCancelAtAnyPointLeavesNoTable() {
        Path file = ids(root.resolve("a.parquet"), LongStream.range(0, 1000).toArray());
        int checks = 0;
        for (; StoredRows.table(warehouse, TABLE) == null; checks++) {
            progress = new RecordedProgress(checks);
            try {
                assertThat(run(file, CREATE).rows()).isEqualTo(1000);
            } catch (WindrowException e) {
                assertThat(e).hasMessageContaining("cancelled");
                assertThat(folder.resolve("warehouse/db.db/t")).doesNotExist();
            }
        }
        assertThat(checks).isGreaterThan(4);
    }

    @Test
    void importsIntoOneNewTableTakeTurns() {
        List<CompletableFuture<ImportResult>> imports = LongStream.range(0, 4)
                .mapToObj(id -> ids(root.resolve(id + ".parquet"), id))
                .map(file -> CompletableFuture.supplyAsync(() -> run(file, APPEND), task -> new Thread(task).start()))
                .toList();
        assertThat(imports.stream().map(result -> result.join().snapshot())).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
        assertThat(StoredRows.of(warehouse, TABLE)).hasSize(4);
    }

    @Test
    void whatThisReleaseCannotImportIsRefusedByName() throws IOException {
        Path file = ids(root.resolve("a.parquet"), 1);
        assertThatThrownBy(() -> importer.validate(request("gs://bucket/a", CREATE)))
                .hasMessageContaining("gs://");
        assertThatThrownBy(() -> importer.validate(new ImportRequest("a.parquet", TABLE, "orc", CREATE, Map.of())))
                .hasMessageContaining("no format 'orc'");
        assertThatThrownBy(() -> importer.validate(
                        new ImportRequest(file.toString(), TABLE, "parquet", CREATE, Map.of("exclude", List.of()))))
                .hasMessageContaining("no option 'exclude'");
        Path sheet = Files.writeString(root.resolve("b.xlsx"), "PK");
        assertThatThrownBy(() -> imported(sheet)).hasMessageContaining("b.xlsx");
    }

    @Test
    void nothingOutsideTheRootsIsRead() throws IOException {
        Path outside = ids(folder.resolve("root-sibling/a.parquet"), 1);
        Path withFileLink = Files.createDirectory(root.resolve("one"));
        Path link = Files.createSymbolicLink(withFileLink.resolve("a.parquet"), outside);
        Path withFolderLink = Files.createDirectory(root.resolve("two"));
        Files.createSymbolicLink(withFolderLink.resolve("part"), outside.getParent());
        for (Object source : List.of(
                outside,
                outside.resolveSibling("absent"),
                "../root-sibling/a.parquet",
                link,
                withFileLink,
                withFolderLink)) {
            assertThatThrownBy(() -> imported(source)).hasMessageContaining("is not below an import root");
        }
    }

    @Test
    void aRelativePathAndLinksWithinTheRootsWork() throws IOException {
        Path set = Files.createDirectory(root.resolve("set"));
        Files.createSymbolicLink(set.resolve("a.parquet"), ids(root.resolve("blobs/0f3a"), 5));
        Files.createSymbolicLink(set.resolve("loop"), set);
        assertThat(imported("set")).containsExactly("(5, 0)");
    }

    @Test
    void aTableWithoutRowIdsGetsThemByAnImport() throws Exception {
        Options options =
                Options.fromMap(Map.of("warehouse", folder.resolve("warehouse").toString()));
        try (Catalog catalog = CatalogFactory.createCatalog(CatalogContext.create(options))) {
            catalog.createDatabase("other", false);
            Identifier keyed = Identifier.create("other", "keyed");
            catalog.createTable(
                    keyed,
                    Schema.newBuilder()
                            .column("id", DataTypes.BIGINT())
                            .column("x", DataTypes.INT())
                            .primaryKey("id")
                            .option("bucket", "1")
                            .build(),
                    false);
            for (int x = 1; x <= 2; x++) {
                BatchWriteBuilder batch = catalog.getTable(keyed).newBatchWriteBuilder();
                try (BatchTableWrite write = batch.newWrite();
                        BatchTableCommit commit = batch.newCommit()) {
                    write.write(GenericRow.of(7L, x));
                    commit.commit(write.prepareCommit());
                }
            }
        }
        assertThat(imported("table://other.keyed")).containsExactly("(7, 2, 0)");
        assertThatThrownBy(() -> importer.validate(
                        new ImportRequest("table://db.t", TableName.parse("other.keyed"), null, APPEND, Map.of())))
                .hasMessageContaining("primary key");
    }

    @Test
    void aCopiedTableKeepsItsCameras() throws IOException {
        TableName source = TableName.parse("db.source");
        List<Column> columns = List.of(
                Column.of("index", DataTypes.BIGINT()),
                Column.of("top", DataTypes.BLOB()).withContent(Column.Content.VIDEO),
                Column.of("still", DataTypes.BLOB()).withContent(Column.Content.IMAGE));
        VideoFile video = new VideoFile(Files.write(root.resolve("a.mp4"), new byte[] {1, 2}));
        try (TableWriter writer =
                TableWriter.open(warehouse, source, columns, Map.of(Warehouse.ROBOT_OPTION, "{}"), CREATE, "job")) {
            writer.write(GenericRow.of(0L, video.frame(4), Blob.fromData(new byte[] {3})));
            writer.write(GenericRow.of(1L, video.frame(5), null));
            writer.commit();
        }
        assertThat(imported("table://db.source")).containsExactly("(0, 0102#4, 03, 0)", "(1, 0102#5, null, 1)");
        assertThat(StoredRows.columns(warehouse, TABLE)).isEqualTo(columns);
        assertThat(StoredRows.table(warehouse, TABLE).options()).containsEntry(Warehouse.ROBOT_OPTION, "{}");
        assertThat(progress.warnings()).isEmpty();
    }
}
