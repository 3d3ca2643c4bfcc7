package io.windrow.server.imports;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.idempotency.Idempotent;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/uploads")
class UploadController {
    private final Uploads uploads;

    UploadController(Uploads uploads) {
        this.uploads = uploads;
    }

    @Needs(Role.CURATOR)
    @PostMapping
    @Idempotent
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(
            summary = "Start an upload: a folder to send files to and import from, which expires if it is left unused")
    Uploads.Upload createUpload() throws IOException {
        return uploads.create();
    }

    @Needs(Role.CURATOR)
    @PutMapping("/{id}/files")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(
            summary = "Send one file's bytes",
            requestBody =
                    @io.swagger.v3.oas.annotations.parameters.RequestBody(
                            required = true,
                            content =
                                    @Content(
                                            mediaType = MediaType.APPLICATION_OCTET_STREAM_VALUE,
                                            schema = @Schema(type = "string", format = "binary"))))
    void uploadFile(
            @PathVariable String id,
            @Parameter(description = "Within the upload, such as meta/info.json") @RequestParam String path,
            HttpServletRequest request)
            throws IOException {
        uploads.put(id, path, request.getInputStream(), request.getContentLengthLong());
    }

    @Needs(Role.CURATOR)
    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete an upload's files")
    void deleteUpload(@PathVariable String id) throws IOException {
        uploads.delete(id);
    }
}
