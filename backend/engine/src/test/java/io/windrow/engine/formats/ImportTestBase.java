package io.windrow.engine.formats;

import io.windrow.engine.formats.source.HubSettings;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.job.RecordedProgress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.StoredRows;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteMode;
import io.windrow.engine.value.Types;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real warehouse, an import root and an importer, new for each test. */
public abstract class ImportTestBase {
    protected static final TableName TABLE = TableName.parse("db.t");

    @TempDir
    protected Path folder;

    protected Path root;
    protected Warehouse warehouse;
    protected Sources sources;
    protected Importer importer;
    protected RecordedProgress progress = new RecordedProgress();

    protected final FrameReader frames = new FrameReader(1);

    /** Not an address, so a test reaches no Hub but its own. */
    protected HubSettings hub() {
        return new HubSettings("none", null, Duration.ZERO, Duration.ZERO);
    }

    protected Formats formats() {
        return Formats.builtIn(frames);
    }

    @BeforeEach
    void openImporter() throws IOException {
        root = Files.createDirectory(folder.resolve("root"));
        warehouse =
                new Warehouse(Map.of("warehouse", folder.resolve("warehouse").toString()));
        sources = new Sources(
                new ImportRoots(List.of(root)), folder.resolve("scratch"), folder.resolve("uploads"), hub());
        importer = new Importer(warehouse, sources, formats());
    }

    @AfterEach
    void closeImporter() {
        frames.close();
        warehouse.close();
    }

    protected static ImportRequest request(Object source, WriteMode mode) {
        return new ImportRequest(source.toString(), TABLE, null, mode, Map.of());
    }

    protected ImportResult run(Object source, WriteMode mode) {
        return run(source, mode, Map.of());
    }

    protected ImportResult run(Object source, WriteMode mode, Map<String, Object> options) {
        ImportRequest request = new ImportRequest(source.toString(), TABLE, null, mode, options);
        return importer.run(request, UUID.randomUUID().toString(), progress);
    }

    /** Writes a file of text below the import root. */
    protected Path file(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.writeString(root.resolve(path), text);
    }

    protected List<String> columnTypes() {
        return StoredRows.columns(warehouse, TABLE).stream()
                .map(column -> column.name() + " " + Types.describe(column.type()))
                .toList();
    }

    /** Imports into a new table, and reads it back. */
    protected List<String> imported(Object source) {
        return imported(source, Map.of());
    }

    protected List<String> imported(Object source, Map<String, Object> options) {
        run(source, WriteMode.CREATE, options);
        return StoredRows.of(warehouse, TABLE);
    }
}
