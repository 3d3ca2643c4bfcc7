package io.windrow.server.runs;

import io.windrow.engine.order.Position;
import io.windrow.server.http.Clock;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Base64;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A checkpoint without the trainer's state, which is in {@link CheckpointState}. */
@Entity
@Table(name = "checkpoint")
class CheckpointRow {
    @Id
    private UUID id;

    @Column(insertable = false, updatable = false)
    private long position;

    private UUID runId;
    private long step;
    private long epoch;
    private long epochOffset;
    private @Nullable String name;
    private int stateBytes;
    private Instant createdAt;

    protected CheckpointRow() {}

    CheckpointRow(RunRow run, long step, Position place, @Nullable String name, int stateBytes) {
        this.id = UUID.randomUUID();
        this.runId = run.id();
        this.step = step;
        this.epoch = place.epoch();
        this.epochOffset = place.offset();
        this.name = name;
        this.stateBytes = stateBytes;
        this.createdAt = Clock.now();
    }

    UUID id() {
        return id;
    }

    long position() {
        return position;
    }

    UUID runId() {
        return runId;
    }

    long step() {
        return step;
    }

    Position place() {
        return new Position(epoch, epochOffset);
    }

    Checkpoint view(String fingerprint, byte @Nullable [] state) {
        String encoded = state == null ? null : Base64.getEncoder().encodeToString(state);
        return new Checkpoint(id, runId, step, epoch, epochOffset, name, fingerprint, encoded, stateBytes, createdAt);
    }
}
