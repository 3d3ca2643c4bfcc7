package io.windrow.server.runs;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The trainer's state in a checkpoint. It can be megabytes, so it is mapped apart from {@link CheckpointRow}. */
@Entity
@Table(name = "checkpoint")
class CheckpointState {

    @Id
    private UUID id;

    private byte @Nullable [] state;

    protected CheckpointState() {}

    UUID id() {
        return id;
    }

    byte @Nullable [] bytes() {
        return state;
    }
}
