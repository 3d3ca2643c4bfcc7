package io.windrow.server.exports;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.windrow.engine.cache.Folders;
import io.windrow.engine.export.ExportRequest;
import io.windrow.engine.export.Exporter;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
class ExportController {
    private static final String ZIP = "application/zip";

    private final Exporter exporter;
    private final ExportJob handler;
    private final ExportFolders folders;
    private final Versions versions;
    private final Jobs jobs;

    ExportController(Exporter exporter, ExportJob handler, ExportFolders folders, Versions versions, Jobs jobs) {
        this.exporter = exporter;
        this.handler = handler;
        this.folders = folders;
        this.versions = versions;
        this.jobs = jobs;
    }

    @PostMapping("/versions/{id}/exports")
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Write a version out as files",
            description =
                    "The format is arrow, arrow_stream, parquet or lerobot. The job's result is {files}, and its id is the export's.")
    Job startExport(@PathVariable String id, @RequestBody ExportRequest request) {
        Version version = versions.get(id);
        version.requirePinned("export");
        exporter.check(request, versions.manifest(id));
        return jobs.submit(handler, new ExportJob.Input(id, version.label(), request));
    }

    @GetMapping("/exports/{id}/files")
    @ApiResponse(
            responseCode = "200",
            description = "The file",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_OCTET_STREAM_VALUE,
                            schema = @Schema(type = "string", format = "binary")))
    @Operation(summary = "Download one file of an export, or a range of it")
    ResponseEntity<Resource> downloadExportedFile(@PathVariable String id, @RequestParam String path) {
        Path file = folders.file(id, path);
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .eTag(id)
                .header(HttpHeaders.CONTENT_DISPOSITION, attachment(String.valueOf(file.getFileName())))
                .body(new FileSystemResource(file));
    }

    @GetMapping("/exports/{id}/archive")
    @ApiResponse(
            responseCode = "200",
            description = "A zip file",
            content = @Content(mediaType = ZIP, schema = @Schema(type = "string", format = "binary")))
    @Operation(summary = "Download all files of an export")
    void downloadExport(@PathVariable String id, HttpServletResponse response) throws IOException {
        Path folder = folders.find(id);
        response.setContentType(ZIP);
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, attachment("export-" + id + ".zip"));
        // Closing it after a failure would pass a part of the files off as a whole archive.
        ZipOutputStream zip = new ZipOutputStream(response.getOutputStream());
        zip.setLevel(Deflater.NO_COMPRESSION);
        for (String name : ExportFolders.names(folder)) {
            zip.putNextEntry(new ZipEntry(name));
            Files.copy(folder.resolve(name), zip);
        }
        zip.close();
    }

    @DeleteMapping("/exports/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete an export's files before they expire")
    void deleteExport(@PathVariable String id) throws IOException {
        Folders.delete(folders.find(id));
    }

    private static String attachment(String name) {
        return ContentDisposition.attachment().filename(name).build().toString();
    }
}
