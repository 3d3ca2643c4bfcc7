package io.windrow.server.versions;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.windrow.engine.kind.SpecFiles;
import io.windrow.engine.version.PortableVersion;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ManifestController {
    private final Versions versions;
    private final VersionParts parts;
    private final SpecFiles files;

    ManifestController(Versions versions, VersionParts parts, SpecFiles files) {
        this.versions = versions;
        this.parts = parts;
        this.files = files;
    }

    @Needs(Role.VIEWER)
    @GetMapping("/api/v1/versions/{id}/manifest")
    @Operation(summary = "Download all that the Spark job needs, beside the warehouse, to read a version")
    @ApiResponse(
            responseCode = "200",
            description = "A file to pass on as it is",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_OCTET_STREAM_VALUE,
                            schema = @Schema(type = "string", format = "binary")))
    ResponseEntity<byte[]> getManifest(@PathVariable String id) {
        versions.get(id).requirePinned("download the manifest of");
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        ContentDisposition.attachment()
                                .filename("manifest.json")
                                .build()
                                .toString())
                .body(PortableVersion.of(versions.manifest(id), parts, files)
                        .toJson()
                        .getBytes(UTF_8));
    }
}
