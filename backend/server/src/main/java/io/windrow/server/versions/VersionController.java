package io.windrow.server.versions;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.windrow.engine.version.Kinds;
import io.windrow.server.access.Authors;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.datasets.Dataset;
import io.windrow.server.datasets.Datasets;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.jobs.Job;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1")
class VersionController {
    private static final String PIN_RESULT = "The job's result is {version: id}.";

    private final Datasets datasets;
    private final Versions versions;
    private final Pins pins;
    private final Kinds kinds;

    record NewVersion(@Nullable @Size(max = 10_000) String message) {}

    /** @param spec top-level fields that replace the parent's; null removes one */
    record NewDerivedVersion(JsonNode spec) {}

    record NewPreview(String kind, JsonNode spec) {}

    VersionController(Datasets datasets, Versions versions, Pins pins, Kinds kinds) {
        this.kinds = kinds;
        this.datasets = datasets;
        this.versions = versions;
        this.pins = pins;
    }

    @Needs(Role.CURATOR)
    @PostMapping("/datasets/{name}/versions")
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Pin a dataset", description = PIN_RESULT + " With nothing changed it is the latest version.")
    Job pinDataset(@PathVariable String name, @Valid @RequestBody(required = false) @Nullable NewVersion request) {
        return pins.pin(datasets.get(name), request == null ? null : request.message());
    }

    @Needs(Role.VIEWER)
    @GetMapping("/datasets/{name}/versions")
    @Operation(summary = "List a dataset's versions, newest first")
    Page<Version> listVersions(@PathVariable String name, Paging paging) {
        return paging.page(
                versions.list(datasets.get(name), paging.afterNumber(Integer.MAX_VALUE), paging.fetchSize()),
                version -> String.valueOf(version.number()));
    }

    @Needs(Role.VIEWER)
    @GetMapping("/datasets/{name}/versions/{number}")
    @Operation(summary = "Read a version by its number")
    Version getDatasetVersion(
            @PathVariable String name, @Parameter(description = "A number, or `latest`") @PathVariable String number) {
        return versions.numbered(datasets.get(name), number);
    }

    @Needs(Role.CURATOR)
    @PostMapping("/datasets/{name}/versions/{number}/restore")
    @Idempotent
    @Operation(summary = "Save the definition that a version was pinned with as the dataset's newest")
    Dataset restoreVersion(
            @PathVariable String name,
            @PathVariable String number,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            @RequestHeader(name = Authors.HEADER, required = false) @Nullable String author) {
        Version version = versions.numbered(datasets.get(name), number);
        JsonNode definition = versions.row(version.id().toString()).definition();
        return datasets.edit(name, version.kind(), definition, null, ifMatch, Authors.of(author));
    }

    @Needs(Role.VIEWER)
    @GetMapping("/versions/{id}")
    @Operation(summary = "Read a version")
    Version getVersion(@PathVariable String id) {
        return versions.get(id);
    }

    @Needs(Role.TRAINER)
    @PostMapping("/versions/{id}/derive")
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Make a version of the same snapshots with a changed spec", description = PIN_RESULT)
    Job deriveVersion(@PathVariable String id, @RequestBody NewDerivedVersion request) {
        return pins.derive(id, request.spec());
    }

    @Needs(Role.CURATOR)
    @DeleteMapping("/versions/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a version and release its tags, unless it is in use")
    void deleteVersion(@PathVariable String id) {
        versions.delete(id);
    }

    @Needs(Role.VIEWER)
    @PostMapping("/previews")
    @Operation(
            summary = "Try a spec without pinning it",
            description = "Gives a version that holds no tag, can have no runs, and expires after a day unused.")
    Version createPreview(@RequestBody NewPreview request) {
        return versions.preview(kinds.draft(request.kind(), request.spec()));
    }
}
