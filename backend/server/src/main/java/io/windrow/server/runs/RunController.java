package io.windrow.server.runs;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.FrameFormat;
import io.windrow.engine.batch.JsonRows;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.order.Position;
import io.windrow.engine.order.RunSteps;
import io.windrow.engine.run.SeenSamples;
import io.windrow.engine.version.ReadAhead;
import io.windrow.engine.version.Samples;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.samples.ArrowResponses;
import io.windrow.server.samples.BatchMetrics;
import io.windrow.server.settings.Limits;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.versions.Versions;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.event.TransactionalEventListener;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/runs")
class RunController {
    private final Runs runs;
    private final Checkpoints checkpoints;
    private final Versions versions;
    private final ArrowResponses arrow;
    private final ReadAhead readAhead;
    private final ColumnCache columnCache;
    private final RunProgresses progress;
    private final BatchMetrics metrics;
    private final ApplicationEventPublisher events;
    private final Limits limits;

    /** @param state base64 */
    record NewCheckpoint(
            long step,
            @Nullable @Size(max = 200) String name,
            @Nullable String state) {}

    record StepIndices(long epoch, List<Long> indices) {}

    /** @param samples each with its index and keys */
    record StepSamples(long epoch, List<JsonNode> samples) {}

    RunController(
            Runs runs,
            Checkpoints checkpoints,
            Versions versions,
            ArrowResponses arrow,
            ReadAhead readAhead,
            ColumnCache columnCache,
            RunProgresses progress,
            BatchMetrics metrics,
            ApplicationEventPublisher events,
            WindrowSettings settings) {
        this.limits = settings.limits();
        this.events = events;
        this.metrics = metrics;
        this.progress = progress;
        this.readAhead = readAhead;
        this.columnCache = columnCache;
        this.runs = runs;
        this.checkpoints = checkpoints;
        this.versions = versions;
        this.arrow = arrow;
    }

    @Needs(Role.TRAINER)
    @PostMapping
    @Idempotent
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Start a run, or go on from a checkpoint with another batch size")
    Run createRun(@Valid @RequestBody NewRun request) {
        Run created = runs.create(request);
        events.publishEvent(created);
        return created;
    }

    /** With an idempotency key, other threads can see a new run only once its answer is stored. */
    @TransactionalEventListener(fallbackExecution = true)
    void decodeAhead(Run created) {
        String id = created.id().toString();
        readAhead.begin(id, () -> versions.open(runs.forReading(id).version()), () -> runs.steps(runs.forReading(id)));
    }

    @Needs(Role.VIEWER)
    @GetMapping
    @Operation(summary = "List runs, newest first")
    Page<Run> listRuns(@RequestParam(required = false) @Nullable String version, Paging paging) {
        return paging.page(runs.list(version, paging.afterNumber(Long.MAX_VALUE), paging.fetchSize()), RunRow::position)
                .map(RunRow::view);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{id}")
    @Operation(summary = "Read a run")
    Run getRun(@PathVariable String id) {
        return runs.get(id).view();
    }

    @Needs(Role.TRAINER)
    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a run and its checkpoints")
    void deleteRun(@PathVariable String id) {
        runs.delete(id);
    }

    @Needs(Role.TRAINER)
    @GetMapping("/{id}/batches/{step}")
    @ArrowResponses.ArrowStream
    @Operation(
            summary = "Read one rank's share of a step",
            description =
                    "The headers `Windrow-Epoch` and `Windrow-Position` give the first sample's epoch and its place in that epoch.")
    void getRunBatch(
            @PathVariable String id,
            @PathVariable long step,
            @RequestParam(defaultValue = "0") int rank,
            @RequestParam(name = "world_size", defaultValue = "1") int worldSize,
            @Parameter(description = ArrowResponses.FRAMES) @RequestParam(defaultValue = "rgb") FrameFormat frames,
            @Parameter(hidden = true) @RequestHeader(name = "Windrow-Stride", defaultValue = "1") int stride,
            @Parameter(hidden = true) @RequestHeader(name = StepSpan.HEADER, defaultValue = "1") int wanted,
            @Parameter(hidden = true) @RequestHeader(name = BatchMetrics.WAITED_HEADER, required = false) @Nullable
                    String waited,
            HttpServletResponse response)
            throws IOException {
        RunRow run = runs.forReading(id);
        RunSteps steps = runs.steps(run);
        requireShare(run, steps, step, rank, worldSize);
        StepSpan span = new StepSpan(steps, step, rank, worldSize, wanted, limits.indices());
        long last = step + span.steps() - 1;
        Samples samples = versions.open(run.version());
        readAhead.follow(
                new ReadAhead.Rank(run.id().toString(), rank, worldSize), samples, steps, step, Math.max(1, stride));
        progress.note(run.id(), last);
        metrics.noteWait(waited);
        Position start = span.start();
        response.setHeader("Windrow-Epoch", Long.toString(start.epoch()));
        response.setHeader("Windrow-Position", Long.toString(start.offset()));
        if (wanted > 1) {
            response.setHeader(StepSpan.HEADER, span.header());
        }
        arrow.sendSamples(samples, span.indices(), frames, response);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{id}/batches/{step}/indices")
    @Operation(summary = "Read the sample indices of one rank's share of a step")
    StepIndices getRunIndices(
            @PathVariable String id,
            @PathVariable long step,
            @RequestParam(defaultValue = "0") int rank,
            @RequestParam(name = "world_size", defaultValue = "1") int worldSize) {
        RunRow run = runs.get(id);
        RunSteps steps = runs.steps(run);
        List<Long> indices =
                Arrays.stream(share(run, steps, step, rank, worldSize)).boxed().toList();
        return new StepIndices(steps.epoch(step), indices);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{id}/batches/{step}/samples")
    @Operation(summary = "Read the indices and keys of a step's samples")
    StepSamples getStepSamples(@PathVariable String id, @PathVariable long step) {
        RunRow run = runs.get(id);
        RunSteps steps = runs.steps(run);
        BatchSource keys = BatchSource.of(share(run, steps, step, 0, 1), versions.open(run.version())::keys);
        return new StepSamples(steps.epoch(step), List.copyOf(JsonRows.of(keys, columnCache)));
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{id}/progress")
    @Operation(summary = "Read the step that a trainer asked for last")
    RunProgresses.RunProgress getRunProgress(@PathVariable String id) {
        return progress.of(runs.get(id).id());
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{id}/seen")
    @ArrowResponses.ArrowStream
    @Operation(summary = "List every sample before a step, back through the runs that this one resumes")
    void getSeenSamples(
            @PathVariable String id,
            @Parameter(description = "The first step to leave out; by default the run's end")
                    @RequestParam(required = false)
                    @Nullable
                    Long until,
            @Parameter(description = "List only this run's steps from this one on")
                    @RequestParam(required = false)
                    @Min(0)
                    @Nullable
                    Long from,
            HttpServletResponse response)
            throws IOException {
        RunRow run = runs.get(id);
        Long end = until != null ? until : run.totalSteps();
        if (end == null) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "until is missing, and %s has no total_steps. Give a step."
                            .formatted(run.view().label()));
        }
        runs.requireReached(run, "until", end);
        arrow.send(new SeenSamples(versions.open(run.version()), runs.steps(run), run.legs(end), from), response);
    }

    @Needs(Role.TRAINER)
    @PostMapping("/{id}/checkpoints")
    @Idempotent
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Save a checkpoint; it is durable when this answers")
    Checkpoint createCheckpoint(@PathVariable String id, @Valid @RequestBody NewCheckpoint request) {
        return checkpoints.save(id, request.step(), request.name(), request.state());
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{id}/checkpoints")
    @Operation(
            summary = "List a run's checkpoints, last saved first",
            description = "A state above 16 KiB is left out.")
    Page<Checkpoint> listCheckpoints(@PathVariable String id, Paging paging) {
        return checkpoints.list(id, paging);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{id}/checkpoints/latest")
    @Operation(summary = "Read the checkpoint that was saved last")
    Checkpoint getLatestCheckpoint(@PathVariable String id) {
        return checkpoints.latest(id);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{id}/checkpoints/{checkpoint}")
    @Operation(summary = "Read a checkpoint")
    Checkpoint getCheckpoint(@PathVariable String id, @PathVariable String checkpoint) {
        return checkpoints.get(id, checkpoint);
    }

    @Needs(Role.TRAINER)
    @DeleteMapping("/{id}/checkpoints/{checkpoint}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a checkpoint, unless a run was resumed from it")
    void deleteCheckpoint(@PathVariable String id, @PathVariable String checkpoint) {
        checkpoints.delete(id, checkpoint);
    }

    private static long[] share(RunRow run, RunSteps steps, long step, int rank, int worldSize) {
        requireShare(run, steps, step, rank, worldSize);
        return steps.indices(step, rank, worldSize);
    }

    private static void requireShare(RunRow run, RunSteps steps, long step, int rank, int worldSize) {
        if (worldSize < 1 || rank < 0 || rank >= worldSize) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "rank is %d and world_size is %d. Give a world_size of 1 or more, and a rank from 0 up to one less."
                            .formatted(rank, worldSize));
        }
        if (step < 0) {
            throw new WindrowException(ErrorCode.INVALID_REQUEST, "step is %d. Steps count from 0.".formatted(step));
        }
        if (!steps.has(step)) {
            throw new WindrowException(
                    ErrorCode.END_OF_RUN,
                    "There is no step %d: %s ends %s. Start a run with more epochs to go on."
                            .formatted(
                                    step,
                                    run.view().label(),
                                    run.totalSteps() == null ? "before it" : "after " + run.totalSteps() + " steps"));
        }
    }
}
