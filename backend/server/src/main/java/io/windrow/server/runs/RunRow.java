package io.windrow.server.runs;

import io.windrow.engine.run.Leg;
import io.windrow.engine.run.RunOrder;
import io.windrow.engine.run.RunPlan;
import io.windrow.server.access.Caller;
import io.windrow.server.http.Clock;
import jakarta.persistence.Column;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

@Entity
@Table(name = "run")
class RunRow {
    @Id
    private UUID id;

    @Column(insertable = false, updatable = false)
    private long position;

    private UUID versionId;
    private @Nullable String name;
    private @Nullable String author;
    private String labels;

    @Embedded
    private StoredPlan plan;

    private @Nullable UUID fromCheckpoint;
    private String history;

    private Instant createdAt;

    protected RunRow() {}

    RunRow(UUID versionId, NewRun request, RunPlan plan) {
        this.id = UUID.randomUUID();
        this.versionId = versionId;
        this.name = request.name();
        this.author = Caller.currentName();
        this.labels = JsonMapper.shared().writeValueAsString(Objects.requireNonNullElse(request.labels(), Map.of()));
        this.plan = StoredPlan.of(plan);
        this.history = "[]";
        this.createdAt = Clock.now();
    }

    /** The row of a run that resumes this one. It inherits the name and the labels unless the request has its own. */
    RunRow resume(UUID version, NewRun request, RunPlan plan, CheckpointRow checkpoint) {
        RunRow resumed = new RunRow(version, request, plan);
        resumed.name = request.name() == null ? name : request.name();
        resumed.labels = request.labels() == null ? labels : resumed.labels;

        resumed.fromCheckpoint = checkpoint.id();
        resumed.history = JsonMapper.shared().writeValueAsString(legs(checkpoint.step()));
        return resumed;
    }

    UUID id() {
        return id;
    }

    long position() {
        return position;
    }

    String version() {
        return versionId.toString();
    }

    RunPlan plan() {
        return plan.toPlan();
    }

    @Nullable
    Long totalSteps() {
        return plan().totalSteps();
    }

    /** All that was read before a step of this run, back through the runs that it resumes. */
    List<Leg> legs(long until) {
        Leg own = plan().leg(id, until);
        return Stream.concat(Stream.of(JsonMapper.shared().readValue(history, Leg[].class)), Stream.of(own))
                .toList();
    }

    Run view() {
        RunPlan parsed = plan();
        RunOrder.ByLength byLength = parsed.order().byLength();
        Leg[] earlier = JsonMapper.shared().readValue(history, Leg[].class);
        return new Run(
                id,
                versionId,
                name,
                JsonMapper.shared().readTree(labels),
                plan.batchSize(),
                byLength.maxTokens(),
                byLength.sortWindow(),
                byLength.orderByLength(),
                byLength.tooLong(),
                byLength.batchMultiple(),
                plan.dropped(),
                plan.seed(),
                plan.shuffle(),
                plan.blockSize(),
                plan.windowBlocks(),
                plan.epochs(),
                plan.dropLast(),
                parsed.totalSteps(),
                fromCheckpoint,
                createdAt,
                author,
                earlier.length == 0 ? null : earlier[earlier.length - 1].run());
    }
}
