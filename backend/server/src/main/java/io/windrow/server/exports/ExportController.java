package io.windrow.server.exports;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.export.ExportRequest;
import io.windrow.engine.export.Exporter;
import io.windrow.engine.table.storage.FileTree;
import io.windrow.engine.value.Wording;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.UUID;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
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

    @Needs(Role.TRAINER)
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

    @Needs(Role.VIEWER)
    @GetMapping("/exports/{id}/files")
    @ApiResponse(
            responseCode = "200",
            description = "The file",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_OCTET_STREAM_VALUE,
                            schema = @Schema(type = "string", format = "binary")))
    @Operation(summary = "Download one file of an export, or a range of it")
    ResponseEntity<Resource> downloadExportedFile(@PathVariable String id, @RequestParam String path)
            throws IOException {
        StoredFile file = StoredFile.find(folders.find(id), path)
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.NOT_FOUND,
                        "Export %s has no file '%s'. Its job's result lists them.".formatted(id, Wording.brief(path))));
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .eTag(id)
                .header(HttpHeaders.CONTENT_DISPOSITION, attachment(file.getFilename()))
                .body(file);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/exports/{id}/archive")
    @ApiResponse(
            responseCode = "200",
            description = "A zip file",
            content = @Content(mediaType = ZIP, schema = @Schema(type = "string", format = "binary")))
    @Operation(summary = "Download all files of an export")
    void downloadExport(@PathVariable String id, HttpServletResponse response) throws IOException {
        FileTree folder = folders.find(id);
        response.setContentType(ZIP);
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, attachment("export-" + id + ".zip"));
        // The zip is not closed after a failure, since that would make an incomplete archive look whole.
        ZipOutputStream zip = new ZipOutputStream(response.getOutputStream());
        zip.setLevel(Deflater.NO_COMPRESSION);
        for (String name :
                folder.files().stream().map(FileTree.Entry::path).sorted().toList()) {
            zip.putNextEntry(new ZipEntry(name));
            try (InputStream file = folder.open(name)) {
                file.transferTo(zip);
            }
        }
        zip.close();
    }

    @Needs(Role.TRAINER)
    @DeleteMapping("/exports/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete an export's files before they expire")
    void deleteExport(@PathVariable String id) throws IOException {
        var unused = folders.find(id);
        jobs.requireOwn(UUID.fromString(id), "delete export " + id);
        folders.delete(id);
    }

    private static String attachment(String name) {
        return ContentDisposition.attachment().filename(name).build().toString();
    }
}
