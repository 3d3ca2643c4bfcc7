package io.windrow.server.tables;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.windrow.engine.browse.TablePictures;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.CatalogFailures;
import io.windrow.engine.table.TableFiles;
import io.windrow.engine.table.TableInspector;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableTags;
import io.windrow.engine.table.Warehouse;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/tables")
class TableController {
    private static final Logger log = LoggerFactory.getLogger(TableController.class);

    private final TableInspector inspector;
    private final TableTags tags;
    private final TablePictures pictures;

    record NewTag(long snapshot) {}

    TableController(Warehouse warehouse, TableTags tags, FrameReader frames) {
        this.pictures = new TablePictures(warehouse, frames);
        this.inspector = new TableInspector(warehouse);
        this.tags = tags;
    }

    @Needs(Role.VIEWER)
    @GetMapping
    @Operation(summary = "List the catalog's tables")
    Page<Table> listTables(Paging paging) {
        Page<TableName> names = paging.pageByName(inspector.names(), TableName::toString);
        return new Page<>(names.items().stream().flatMap(this::readable).toList(), names.next());
    }

    /** One damaged table must not hide the others, and an outage must not look like a shorter list. */
    private Stream<Table> readable(TableName name) {
        try {
            return inspector.find(name).map(Table::of).stream();
        } catch (RuntimeException e) {
            if (CatalogFailures.isOutage(e)) {
                throw e;
            }
            log.warn("Table {} cannot be read, and is left out of the list: {}", name, e.toString());
            return Stream.empty();
        }
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{table}")
    @Operation(summary = "Describe a table")
    Table getTable(@PathVariable String table) {
        return Table.of(inspector.describe(TableName.parse(table)));
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{table}/snapshots")
    @Operation(summary = "List a table's snapshots, newest first")
    Page<TableInspector.TableCommit> listSnapshots(@PathVariable String table, Paging paging) {
        return paging.page(
                inspector.commits(TableName.parse(table), paging.afterNumber(Long.MAX_VALUE), paging.fetchSize()),
                TableInspector.TableCommit::id);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{table}/rows")
    @Operation(summary = "Read a page of rows, in row-id order")
    Page<JsonNode> listRows(
            @PathVariable String table,
            @ParameterObject At at,
            @Parameter(description = "A SQL condition") @RequestParam(required = false) @Nullable String where,
            @Parameter(description = "By default all") @RequestParam(defaultValue = "") List<String> columns,
            Paging paging) {
        return paging.page(
                        inspector.rows(at.of(table), columns, where, paging.afterNumber(-1), paging.fetchSize()),
                        TableInspector.NumberedRow::number)
                .map(TableInspector.NumberedRow::values);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{table}/rows/{row}/picture")
    @Operation(summary = "Read one row's picture as a JPEG; 204 if it has none")
    @ApiResponse(
            responseCode = "200",
            description = "The picture",
            content =
                    @Content(
                            mediaType = MediaType.IMAGE_JPEG_VALUE,
                            schema = @Schema(type = "string", format = "binary")))
    ResponseEntity<byte[]> getTablePicture(
            @PathVariable String table,
            @Parameter(description = "A row id") @PathVariable @Min(0) long row,
            @ParameterObject At at,
            @RequestParam String column,
            @Parameter(description = "Taller pictures are shrunk to it")
                    @RequestParam(defaultValue = "240")
                    @Min(2)
                    @Max(4320)
                    int height) {
        return pictures.jpeg(at.of(table), column, row, height)
                .map(jpeg ->
                        ResponseEntity.ok().contentType(MediaType.IMAGE_JPEG).body(jpeg))
                .orElseGet(() -> ResponseEntity.noContent().build());
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{table}/files")
    @Operation(summary = "List data files and their row groups")
    Page<TableFiles.TableFile> listFiles(
            @PathVariable String table,
            @ParameterObject At at,
            @Parameter(description = "The columns to give statistics for") @RequestParam(defaultValue = "")
                    List<String> columns,
            @Parameter(description = "List only this many files, picked by the seed")
                    @RequestParam(required = false)
                    @Min(1)
                    @Nullable
                    Integer sample,
            @RequestParam(defaultValue = "0") long seed,
            Paging paging) {
        return paging.page(
                inspector.files(at.of(table), columns, sample, seed, paging.afterText(), paging.fetchSize()),
                TableFiles.TableFile::name);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{table}/tags")
    @Operation(summary = "List a table's tags")
    Page<TableTags.TableTag> listTags(@PathVariable String table, Paging paging) {
        return paging.pageByName(tags.list(TableName.parse(table)), TableTags.TableTag::name);
    }

    @Needs(Role.CURATOR)
    @PutMapping("/{table}/tags/{tag}")
    @Operation(summary = "Create a tag, or move it")
    TableTags.TableTag putTag(@PathVariable String table, @PathVariable String tag, @RequestBody NewTag request) {
        return tags.put(TableName.parse(table), tag, request.snapshot());
    }

    @Needs(Role.CURATOR)
    @DeleteMapping("/{table}/tags/{tag}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a tag")
    void deleteTag(@PathVariable String table, @PathVariable String tag) {
        tags.delete(TableName.parse(table), tag);
    }
}
