package io.windrow.server.samples;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.windrow.engine.batch.FrameFormat;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.SamplePreview;
import io.windrow.engine.media.Pictures;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.tables.Robot;
import io.windrow.server.versions.Versions;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/versions/{id}")
class SampleController {
    private final Versions versions;
    private final SamplePreview preview;
    private final ArrowResponses arrow;

    /** @param indices a negative one counts from the end */
    record BatchRequest(List<Long> indices) {}

    /**
     * @param keys each an object from column to value, all with the same columns
     * @param columns by default the version's
     */
    record LookupRequest(List<JsonNode> keys, @Nullable List<String> columns) {}

    SampleController(Versions versions, SamplePreview preview, ArrowResponses arrow) {
        this.versions = versions;
        this.preview = preview;
        this.arrow = arrow;
    }

    @Needs(Role.VIEWER)
    @PostMapping("/batch")
    @ArrowResponses.ArrowStream
    @Operation(summary = "Read samples by index, in request order")
    void getBatch(
            @PathVariable String id,
            @RequestBody BatchRequest request,
            @Parameter(description = ArrowResponses.FRAMES) @RequestParam(defaultValue = "rgb") FrameFormat frames,
            HttpServletResponse response)
            throws IOException {
        long[] indices = request.indices().stream().mapToLong(Long::longValue).toArray();
        arrow.sendSamples(versions.open(id), indices, frames, response);
    }

    @Needs(Role.VIEWER)
    @PostMapping("/lookup")
    @ArrowResponses.ArrowStream
    @Operation(summary = "Read source rows by key, in request order")
    void lookupRows(
            @PathVariable String id,
            @RequestBody LookupRequest request,
            @Parameter(description = ArrowResponses.FRAMES) @RequestParam(defaultValue = "rgb") FrameFormat frames,
            HttpServletResponse response)
            throws IOException {

        arrow.send(versions.open(id).lookup(request.keys(), request.columns()), frames, response);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/rows")
    @ArrowResponses.ArrowStream
    @Operation(summary = "Read each row that the samples are made of, once and in order")
    void getVersionRows(
            @PathVariable String id,
            @Parameter(description = "By default the keys and all columns") @RequestParam(required = false) @Nullable
                    List<String> columns,
            HttpServletResponse response)
            throws IOException {
        arrow.send(versions.open(id).rows(columns == null || columns.isEmpty() ? null : columns), response);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/groups")
    @ArrowResponses.ArrowStream
    @Operation(
            summary = "List the groups, such as episodes",
            description =
                    "Each row has a group's key, its first order value `_first`, `_rows`, `_first_sample`, `_samples` and any `_split`.")
    void getVersionGroups(@PathVariable String id, HttpServletResponse response) throws IOException {
        arrow.send(versions.open(id).groups(), response);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/robot")
    @Operation(summary = "Read the robot metadata that the table had when it was pinned")
    Robot getVersionRobot(@PathVariable String id) {
        return Robot.of(versions.open(id).robot());
    }

    @Needs(Role.VIEWER)
    @GetMapping("/samples/{index}")
    @Operation(
            summary = "Read one sample as JSON",
            description =
                    "It has the fields of a batch row, which the version's `columns` describe. Each frame is a URL.")
    JsonNode getSample(@PathVariable String id, @PathVariable long index) {
        return preview.toJson(
                plan(id, index),
                (column, step) -> "/api/v1/versions/%s/samples/%d/frame?column=%s&step=%d"
                        .formatted(id, index, URLEncoder.encode(column, StandardCharsets.UTF_8), step));
    }

    @Needs(Role.VIEWER)
    @GetMapping("/samples/{index}/frame")
    @Operation(
            summary = "Read one frame of a sample; a PNG has exactly the batch's pixels",
            description =
                    "Depth as `jpeg` is in a colour scale. As `png` it has its values, and is a TIFF if they are floats.")
    @ApiResponse(
            responseCode = "200",
            description = "The frame",
            content = {
                @Content(mediaType = MediaType.IMAGE_PNG_VALUE, schema = @Schema(type = "string", format = "binary")),
                @Content(mediaType = MediaType.IMAGE_JPEG_VALUE, schema = @Schema(type = "string", format = "binary"))
            })
    ResponseEntity<byte[]> getFrame(
            @PathVariable String id,
            @PathVariable long index,
            @RequestParam String column,
            @Parameter(description = "The place among the column's offsets") @RequestParam(defaultValue = "0") int step,
            @RequestParam(defaultValue = "png") @jakarta.validation.constraints.Pattern(regexp = "png|jpeg")
                    String format) {
        SamplePreview.FrameFile file = format.equals("png")
                ? preview.exactFrame(plan(id, index), column, step)
                : new SamplePreview.FrameFile(
                        MediaType.IMAGE_JPEG_VALUE, preview.frame(plan(id, index), column, step, Pictures::jpeg));
        return ResponseEntity.ok()
                .contentType(MediaType.parseMediaType(file.mediaType()))
                .cacheControl(CacheControl.maxAge(Duration.ofHours(1)).cachePrivate())
                .body(file.bytes());
    }

    private List<OutputColumn> plan(String version, long index) {
        return versions.open(version).batch(new long[] {index}).plan(0, 1);
    }
}
