package io.windrow.server.jobs;

import io.windrow.server.http.Problem;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What is read of a job. Only {@link JobStore} writes the table, with the queue's SQL. */
@Entity
@Table(name = "job")
@Immutable
class JobRow {

    @Id
    private UUID id;

    private long position;
    private String type;
    private String title;
    private @Nullable String author;
    private String state;

    @Column(updatable = false)
    private int attempt;

    private boolean cancelRequested;

    @Column(columnDefinition = "json")
    private String progress;

    @Column(columnDefinition = "json")
    private String warnings;

    @Column(columnDefinition = "json")
    private @Nullable String result;

    @Column(columnDefinition = "json")
    private @Nullable String error;

    private Instant createdAt;
    private @Nullable Instant startedAt;
    private @Nullable Instant finishedAt;

    protected JobRow() {}

    long position() {
        return position;
    }

    @Nullable
    String author() {
        return author;
    }

    Job view(JsonMapper json) {
        return new Job(
                id,
                type,
                title,
                Job.State.valueOf(state.toUpperCase(Locale.ROOT)),
                cancelRequested,
                json.readValue(progress, Job.JobProgress.class),
                List.of(json.readValue(warnings, Job.JobWarning[].class)),
                result == null ? null : json.readValue(result, JsonNode.class),
                error == null ? null : json.readValue(error, Problem.class),
                createdAt,
                startedAt,
                finishedAt,
                author);
    }
}
