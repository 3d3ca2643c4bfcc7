package io.windrow.engine.formats;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.formats.source.HubSettings;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpreadImportTest {
    @Test
    void anotherFormatIsRefusedBeforeItIsRead(@TempDir Path folder) throws Exception {
        // Reading this would fail with another message.
        Path damaged = Files.writeString(folder.resolve("rows.parquet"), "PAR1 and no more");
        Sources sources = new Sources(
                new ImportRoots(List.of(folder)),
                folder.resolve("scratch"),
                folder.resolve("uploads"),
                HubSettings.fromEnvironment(Map.of()));
        ImportRequest request =
                new ImportRequest(damaged.toString(), TableName.parse("db.t"), null, WriteMode.CREATE, Map.of());

        try (Warehouse warehouse = new Warehouse(
                        Map.of("warehouse", folder.resolve("warehouse").toString()));
                FrameReader frames = new FrameReader(1);
                SpreadImport spread = new SpreadImport(warehouse, sources, frames, request)) {
            assertThatThrownBy(spread::begin).hasMessageContainingAll("format parquet", "Import it on the server");
        }
    }
}
