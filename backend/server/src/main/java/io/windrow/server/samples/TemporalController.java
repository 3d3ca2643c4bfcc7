package io.windrow.server.samples;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.windrow.engine.batch.Effort;
import io.windrow.engine.browse.LinkGuesses;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.version.Samples;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.versions.Versions;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1")
class TemporalController {
    private static final int MOST_TABLES = 64;

    private final Versions versions;
    private final ArrowResponses arrow;

    private final Snapshots snapshots;

    record LengthsRequest(List<Long> indices) {}

    /** @param samples each with the sizes of its {@code events}, {@code timeline}, {@code tokens} and {@code features} */
    record SampleLengths(List<JsonNode> samples) {}

    record QueryRequest(
            @Schema(description = "Each an object with entity, time and perhaps carry")
            List<JsonNode> anchors,

            @Nullable Boolean labels) {}

    record GuessRequest(
            @Schema(description = "From a name for each table to its database.name")
            Map<String, String> tables) {}

    TemporalController(Versions versions, ArrowResponses arrow, Snapshots snapshots) {
        this.versions = versions;
        this.arrow = arrow;

        this.snapshots = snapshots;
    }

    @Needs(Role.VIEWER)
    @PostMapping("/versions/{id}/lengths")
    @Operation(summary = "Count the events, timeline and features of some temporal samples")
    SampleLengths getSampleLengths(
            @PathVariable String id, @RequestBody LengthsRequest request, HttpServletResponse response) {

        Samples samples = versions.open(id);
        Effort effort = new Effort();
        List<JsonNode> sizes = samples.pointInTime()
                .sizes(request.indices().stream().mapToLong(samples::absolute).toArray(), effort);
        ArrowResponses.report(effort, response);
        return new SampleLengths(sizes);
    }

    @Needs(Role.VIEWER)
    @PostMapping("/versions/{id}/query")
    @ArrowResponses.ArrowStream
    @Operation(summary = "Read temporal samples for any entities and times, by default without labels")
    void queryAnchors(@PathVariable String id, @RequestBody QueryRequest request, HttpServletResponse response)
            throws IOException {

        arrow.send(
                versions.open(id).pointInTime().query(request.anchors(), Objects.equals(request.labels(), true)),
                response);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/versions/{id}/fit")
    @Operation(summary = "Read a temporal version's statistics, tokenizer and token lengths")
    Map<String, JsonNode> getFit(@PathVariable String id, HttpServletResponse response) {
        Effort effort = new Effort();
        long start = System.nanoTime();
        Map<String, JsonNode> fit = new LinkedHashMap<>();
        versions.open(id).pointInTime().fit().forEachEntry(fit::put);
        effort.addTime("fit", start);
        ArrowResponses.report(effort, response);
        return fit;
    }

    @Needs(Role.VIEWER)
    @PostMapping("/link-guesses")
    @Operation(summary = "Guess some tables' keys, times and links from their names and first rows")
    LinkGuesses.Guesses guessLinks(@RequestBody GuessRequest request) {
        if (request.tables().size() > MOST_TABLES) {
            throw WindrowException.field(
                    ErrorCode.TOO_LARGE,
                    "/tables",
                    "tables has %d, and a spec can have %d. Name fewer."
                            .formatted(request.tables().size(), MOST_TABLES));
        }
        Map<String, TableSnapshot> tables = new LinkedHashMap<>();
        request.tables()
                .forEach((name, table) -> tables.put(
                        name, snapshots.resolve(SnapshotChoice.latest(TableName.parse(String.valueOf(table))))));
        return LinkGuesses.of(tables);
    }
}
