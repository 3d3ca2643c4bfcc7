package io.windrow.server.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.windrow.engine.browse.GroupAnchors;
import io.windrow.engine.browse.GroupTable;
import io.windrow.engine.browse.RowPictures;
import io.windrow.engine.browse.RowRange;
import io.windrow.engine.browse.Signals;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.version.Samples;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.versions.Versions;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What the workbench draws: a version's groups, and its rows as plots and pictures. */
@RestController
@RequestMapping("/api/v1/versions/{id}")
class BrowseController {
    private static final String ROW = "A number among the version's rows, which count from 0 across its groups";
    private static final String HEIGHT = "Taller frames are shrunk to it";
    private static final int TALLEST = 4320;
    private static final CacheControl KEPT =
            CacheControl.maxAge(Duration.ofHours(1)).cachePrivate();

    private final Versions versions;
    private final ColumnCache columnCache;
    private final RowPictures rowPictures;
    private final GroupTables groupTables;

    BrowseController(Versions versions, ColumnCache columnCache, RowPictures rowPictures, GroupTables groupTables) {
        this.versions = versions;
        this.columnCache = columnCache;
        this.rowPictures = rowPictures;
        this.groupTables = groupTables;
    }

    @Needs(Role.VIEWER)
    @GetMapping("/gallery")
    @Operation(summary = "Read all groups with their labels, measures and findings, a list for each property")
    @ApiResponse(
            responseCode = "200",
            description = "OK",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON_VALUE,
                            schema = @Schema(implementation = GroupTable.class)))
    ResponseEntity<byte[]> getGallery(@PathVariable String id) {
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(groupTables.json(id));
    }

    @Needs(Role.VIEWER)
    @GetMapping("/signals")
    @Operation(summary = "Read the numbers and texts of a stretch of rows, at up to 20,000 points")
    Signals getSignals(
            @PathVariable String id,
            @Parameter(description = ROW) @RequestParam long first,
            @RequestParam @Min(1) long count) {
        return Signals.of(versions.open(id)::rows, first, count, columnCache);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/samples/{index}/group")
    @Operation(summary = "Read the group that holds a sample, with all its anchors")
    GroupAnchors getSampleGroup(@PathVariable String id, @PathVariable long index) {
        Samples samples = versions.open(id);
        return GroupAnchors.around(samples.absolute(index), samples.groups(), samples.rowIndex(), columnCache);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/rows/{row}/picture")
    @Operation(summary = "Read one row's frame as a JPEG; 204 if it has none that can be decoded")
    @ApiResponse(
            responseCode = "200",
            description = "The frame",
            content =
                    @Content(
                            mediaType = MediaType.IMAGE_JPEG_VALUE,
                            schema = @Schema(type = "string", format = "binary")))
    ResponseEntity<byte[]> getRowPicture(
            @PathVariable String id,
            @Parameter(description = ROW) @PathVariable long row,
            @RequestParam String column,
            @Parameter(description = HEIGHT) @RequestParam(defaultValue = "720") @Min(2) @Max(TALLEST) int height) {
        RowPictures.Picture picture =
                pictures(id, column, new RowRange(row, 1, 1), height).get(0);
        return picture.fault() != null
                ? ResponseEntity.noContent().build()
                : ResponseEntity.ok()
                        .contentType(MediaType.IMAGE_JPEG)
                        .cacheControl(KEPT)
                        .body(picture.jpeg());
    }

    @Needs(Role.VIEWER)
    @GetMapping("/pictures")
    @Operation(
            summary = "Read some rows' frames",
            description = "Each is a part named `frame`: a JPEG file, or a text that says why there is none.")
    @ApiResponse(
            responseCode = "200",
            description = "The frames",
            content =
                    @Content(
                            mediaType = MediaType.MULTIPART_FORM_DATA_VALUE,
                            schema = @Schema(type = "string", format = "binary")))
    void getRowPictures(
            @PathVariable String id,
            @RequestParam String column,
            @Parameter(description = ROW) @RequestParam long first,
            @RequestParam @Min(1) @Max(120) int count,
            @RequestParam(defaultValue = "1") @Min(1) long step,
            @Parameter(description = HEIGHT) @RequestParam(defaultValue = "720") @Min(2) @Max(TALLEST) int height,
            HttpServletResponse response)
            throws IOException {
        List<RowPictures.Picture> pictures = pictures(id, column, new RowRange(first, count, step), height);
        String boundary = UUID.randomUUID().toString();
        response.setContentType(MediaType.MULTIPART_FORM_DATA_VALUE + "; boundary=" + boundary);
        response.setHeader(HttpHeaders.CACHE_CONTROL, KEPT.getHeaderValue());
        OutputStream out = response.getOutputStream();
        for (RowPictures.Picture picture : pictures) {
            String rest = picture.fault() == null
                    ? "; filename=\"frame.jpg\"\r\nContent-Type: image/jpeg\r\n\r\n"
                    : "\r\n\r\n" + picture.fault();
            out.write(("--" + boundary + "\r\nContent-Disposition: form-data; name=\"frame\"" + rest).getBytes(UTF_8));
            out.write(picture.jpeg());
            out.write("\r\n".getBytes(UTF_8));
        }
        out.write(("--" + boundary + "--\r\n").getBytes(UTF_8));
    }

    private List<RowPictures.Picture> pictures(String id, String column, RowRange rows, int height) {
        return rowPictures.of(versions.open(id).rows(List.of(column)), rows, height);
    }
}
