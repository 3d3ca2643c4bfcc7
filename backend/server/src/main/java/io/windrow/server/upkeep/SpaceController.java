package io.windrow.server.upkeep;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.media.FrameCache;
import io.windrow.engine.table.CatalogFailures;
import io.windrow.engine.table.TableInspector;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableUpkeep;
import io.windrow.engine.table.Warehouse;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.exports.ExportFolders;
import io.windrow.server.http.Clock;
import io.windrow.server.imports.Uploads;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/storage")
class SpaceController {
    private static final Logger log = LoggerFactory.getLogger(SpaceController.class);

    private final TableInspector inspector;
    private final TableUpkeep tables;
    private final CacheFolder indexes;
    private final FrameCache frames;
    private final Uploads uploads;
    private final ExportFolders exports;
    private final HomeSpace home;

    /** In bytes. The cache and the other files are those of the replica that answers. */
    record StorageTotals(
            List<TableSize> tables,
            long cache,
            long database,
            long uploads,
            long exports,

            @Schema(description = "The rest of the home folder, such as downloads and the demo's recording")
            long other) {}

    record TableSize(String table, long bytes) {}

    SpaceController(
            Warehouse warehouse,
            TableUpkeep tables,
            CacheFolder indexes,
            FrameCache frames,
            Uploads uploads,
            ExportFolders exports,
            HomeSpace home) {
        this.inspector = new TableInspector(warehouse);
        this.tables = tables;
        this.indexes = indexes;
        this.frames = frames;
        this.uploads = uploads;
        this.exports = exports;
        this.home = home;
    }

    @Needs(Role.VIEWER)
    @GetMapping("/totals")
    @Operation(summary = "Measure every table, the caches, the database, uploads and exports")
    StorageTotals getStorageTotals() throws IOException {
        return new StorageTotals(
                inspector.names().stream()
                        .sorted(Comparator.comparing(TableName::toString))
                        .flatMap(this::measure)
                        .toList(),
                indexes.bytes() + frames.bytes(),
                home.databaseBytes(),
                uploads.bytes(),
                exports.bytes(),
                home.otherBytes());
    }

    /** One damaged table must not hide the others, and an outage must not look like a smaller total. */
    private Stream<TableSize> measure(TableName name) {
        try {
            return tables.bytes(name).stream().mapToObj(bytes -> new TableSize(name.toString(), bytes));
        } catch (RuntimeException e) {
            if (CatalogFailures.isOutage(e)) {
                throw e;
            }
            log.warn("Table {} cannot be measured, and is left out of the totals: {}", name, e.toString());
            return Stream.empty();
        }
    }

    @Needs(Role.CURATOR)
    @DeleteMapping("/cache")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Empty this replica's caches; reads fill them again")
    void clearCache() throws IOException {
        frames.clear();
        indexes.clear();
    }

    @Needs(Role.CURATOR)
    @DeleteMapping("/uploads")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete all uploads but those that an import needs or that were used in the last minute")
    void clearUploads() throws IOException {
        uploads.deleteIdle();
    }

    @Needs(Role.CURATOR)
    @DeleteMapping("/exports")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete all finished exports")
    void clearExports() throws IOException {
        exports.deleteMadeBefore(Clock.now());
    }
}
