package io.windrow.server.runs;

import io.windrow.engine.order.Position;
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
    private RunSettings settings;

    private long startEpoch;
    private long startOffset;
    private @Nullable UUID fromCheckpoint;
    private String history;
    private @Nullable Long packedSteps;
    private @Nullable Long dropped;
    private Instant createdAt;

    protected RunRow() {}

    RunRow(UUID versionId, NewRun request, RunSettings settings) {
        this.id = UUID.randomUUID();
        this.versionId = versionId;
        this.name = request.name();
        this.author = Caller.currentName();
        this.labels = JsonMapper.shared().writeValueAsString(Objects.requireNonNullElse(request.labels(), Map.of()));
        this.settings = settings;
        this.history = "[]";
        this.createdAt = Clock.now();
    }

    /** A run that starts at the first sample which this one had not read at a checkpoint. */
    RunRow resume(UUID version, NewRun request, CheckpointRow checkpoint) {
        RunRow resumed = new RunRow(version, request, settings.resumed(request));
        resumed.name = request.name() == null ? name : request.name();
        resumed.labels = request.labels() == null ? labels : resumed.labels;
        resumed.startEpoch = checkpoint.place().epoch();
        resumed.startOffset = checkpoint.place().offset();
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

    RunSettings settings() {
        return settings;
    }

    Position start() {
        return new Position(startEpoch, startOffset);
    }

    void counted(@Nullable Long steps, long droppedSamples) {
        packedSteps = steps;
        dropped = droppedSamples;
    }

    @Nullable
    Long totalSteps() {
        return settings.packing() == null ? settings.steps(start()).total() : packedSteps;
    }

    /** All that was read before a step of this run, back through the runs that it resumes. */
    List<Leg> legs(long until) {
        Leg own = new Leg(
                id,
                Objects.requireNonNullElse(settings.batchSize(), 0),
                settings.dropLast(),
                startEpoch,
                startOffset,
                until);
        return Stream.concat(Stream.of(JsonMapper.shared().readValue(history, Leg[].class)), Stream.of(own))
                .toList();
    }

    Run view() {
        RunSettings.ByLength byLength = settings.byLength();
        return new Run(
                id,
                versionId,
                name,
                JsonMapper.shared().readTree(labels),
                settings.batchSize(),
                byLength.maxTokens(),
                byLength.sortWindow(),
                byLength.orderByLength(),
                byLength.tooLong(),
                byLength.batchMultiple(),
                dropped,
                settings.seed(),
                settings.shuffle(),
                settings.blockSize(),
                settings.windowBlocks(),
                settings.epochs(),
                settings.dropLast(),
                totalSteps(),
                fromCheckpoint,
                createdAt,
                author);
    }
}
