package io.windrow.server.runs;

import io.windrow.server.http.Clock;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A person's mark on a step of a run. Unlike a checkpoint, it never changes where a trainer resumes. */
@Entity
@Table(name = "bookmark")
class BookmarkRow {
    @Id
    private UUID id;

    @Column(insertable = false, updatable = false)
    private long position;

    @SuppressWarnings("UnusedVariable") // Queries read it.
    private UUID runId;

    private long step;
    private @Nullable String name;
    private @Nullable String author;
    private Instant createdAt;

    record Bookmark(
            UUID id,
            long step,
            @Nullable String name,
            @Nullable String author,
            Instant createdAt) {}

    protected BookmarkRow() {}

    BookmarkRow(RunRow run, long step, @Nullable String name, @Nullable String author) {
        this.id = UUID.randomUUID();
        this.runId = run.id();
        this.step = step;
        this.name = name;
        this.author = author;
        this.createdAt = Clock.now();
    }

    long position() {
        return position;
    }

    Bookmark view() {
        return new Bookmark(id, step, name, author, createdAt);
    }
}
