package io.windrow.server.tables;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.streams.Streams;
import io.windrow.engine.streams.StreamsOverview;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** The raw recordings in a table of streams. */
@RestController
@RequestMapping("/api/v1/tables/{table}/streams")
class StreamController {
    private static final String SOURCE = "#/components/schemas/StreamSource";

    private final Streams streams;
    private final LatencyJob latency;
    private final Jobs jobs;

    record RecordingLanes(List<StreamsOverview.Lane> lanes) {}

    record SuggestedAlign(
            @Schema(ref = "#/components/schemas/Align") JsonNode align) {}

    record NewLatency(
            @Schema(ref = SOURCE) JsonNode camera,
            @Schema(ref = SOURCE) JsonNode signal) {}

    StreamController(Streams streams, LatencyJob latency, Jobs jobs) {
        this.streams = streams;
        this.latency = latency;
        this.jobs = jobs;
    }

    @Needs(Role.VIEWER)
    @GetMapping
    @Operation(summary = "List a table's recordings and topics")
    StreamsOverview getStreams(@PathVariable String table, @ParameterObject At at) {
        return streams.describe(at.of(table));
    }

    @Needs(Role.VIEWER)
    @GetMapping("/recordings/{recording}")
    @Operation(summary = "Read when each topic of one recording was sent, with its dropouts")
    RecordingLanes getRecordingLanes(@PathVariable String table, @PathVariable long recording, @ParameterObject At at) {
        return new RecordingLanes(streams.lanes(at.of(table), recording));
    }

    @Needs(Role.VIEWER)
    @GetMapping("/suggestion")
    @Operation(summary = "Suggest an alignment that pins as it is")
    SuggestedAlign suggestAlign(@PathVariable String table, @ParameterObject At at) {
        return new SuggestedAlign(SpecRecords.write(streams.suggest(at.of(table))));
    }

    @Needs(Role.VIEWER)
    @PostMapping("/latency")
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Measure how much later a camera stamps a motion than a signal does",
            description =
                    "The job's result is {latency_s, confidence, plot}. With too little motion, latency_s is null.")
    Job measureLatency(@PathVariable String table, @RequestBody NewLatency request, @ParameterObject At at) {
        LatencyJob.Input input =
                new LatencyJob.Input(table, at, new Streams.LatencyQuestion(request.camera(), request.signal()));
        streams.check(at.of(table), input.question());
        return jobs.submit(latency, input);
    }
}
