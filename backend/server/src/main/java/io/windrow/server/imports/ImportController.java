package io.windrow.server.imports;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.windrow.engine.formats.ImportPreview;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.http.Paging;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.jobs.Job;
import java.io.IOException;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/imports")
class ImportController {
    private final Imports imports;
    private final FolderBrowser browser;

    ImportController(Imports imports, FolderBrowser browser) {
        this.imports = imports;
        this.browser = browser;
    }

    @Needs(Role.CURATOR)
    @PostMapping
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Import files or a table into a table",
            description = "The job's result is an ImportResult: the table, its new snapshot and the rows added.")
    Job startImport(@RequestBody NewImport request) {
        return imports.submit(request);
    }

    @Needs(Role.CURATOR)
    @PostMapping("/preview")
    @Operation(summary = "Show the columns, types and first rows that an import would make")
    ImportPreview previewImport(@RequestBody NewImportPreview request) {
        return imports.preview(request);
    }

    @Needs(Role.CURATOR)
    @GetMapping("/browse")
    @Operation(summary = "List the import roots, or a folder below them")
    FolderBrowser.FolderListing browseImportRoots(
            @Parameter(description = "A folder on the server or in S3; without it, the import roots")
                    @RequestParam(defaultValue = "")
                    String path,
            Paging paging)
            throws IOException {
        return browser.list(path, paging);
    }
}
