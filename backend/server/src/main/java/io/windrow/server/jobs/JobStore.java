package io.windrow.server.jobs;

import io.windrow.server.access.Authors;
import io.windrow.server.http.Problem;
import io.windrow.server.jobs.Job.JobProgress;
import io.windrow.server.jobs.Job.JobWarning;
import io.windrow.server.secrets.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The job queue: every write to the job table, in SQL. Leases run on the database's clock, so servers' clocks need not agree. */
@Component
class JobStore {
    /** The right to run a job, until it ends or another attempt begins. */
    record Claim(
            UUID id,
            int attempt,
            int crashes,
            boolean cancelRequested,
            String input,
            @Nullable String author) {}

    record Status(JobProgress progress, List<JobWarning> warnings) {}

    record Outcome(
            Job.State state,
            @Nullable Object result,
            @Nullable Problem error) {}

    private static final String HELD = " where id = :id and attempt = :attempt and state = 'running'";

    private final JdbcClient database;
    private final JsonMapper json;

    JobStore(JdbcClient database, JsonMapper json) {
        this.database = database;
        this.json = json;
    }

    <I> UUID insert(JobHandler<I> handler, I input, String title, Set<String> uses) {
        return database.sql("""
                        insert into job (id, type, title, input, progress, author, lane, uses)
                        values (gen_random_uuid(), :type, :title, :input::json, :progress::json, :author, :lane, :uses)
                        returning id""")
                .param("type", handler.type())
                .param("title", Secrets.hideIn(title))
                .param("uses", uses.toArray(String[]::new))
                .param("input", write(input))
                .param("progress", write(JobProgress.NONE))
                .param("author", Authors.current())
                .param("lane", handler.lane(input))
                .query(UUID.class)
                .single();
    }

    /** Takes the oldest job of a type that is queued or whose lease has run out. */
    Optional<Claim> claim(String type, UUID server, Duration lease) {
        return database.sql("""
                        update job set state = 'running', attempt = attempt + 1,
                            crashes = crashes + (state = 'running')::integer,
                            server = ?, lease_until = now() + make_interval(secs => ?),
                            started_at = coalesce(started_at, now())
                        where id = (
                            select id from job waiting
                            where type = ? and (state = 'queued' or (state = 'running' and lease_until < now()))
                              and (state = 'running' or not exists (
                                  select from job where lane = waiting.lane and state in ('queued', 'running')
                                    and (state = 'running' or position < waiting.position)))
                            order by position limit 1 for update skip locked)
                        returning id, attempt, crashes, cancel_requested, input, author
                        """)
                .params(server, lease.toSeconds(), type)
                .query((row, number) -> new Claim(
                        row.getObject("id", UUID.class),
                        row.getInt("attempt"),
                        row.getInt("crashes"),
                        row.getBoolean("cancel_requested"),
                        row.getString("input"),
                        row.getString("author")))
                .optional();
    }

    /** Expires a server's leases. It is called at start, when the server cannot still be running those jobs. */
    void expireLeasesOf(UUID server) {
        database.sql("update job set lease_until = '-infinity' where state = 'running' and server = ?")
                .param(server)
                .update();
    }

    /** Renews the lease, and returns whether the attempt should go on. */
    boolean heartbeat(Claim claim, Status status, Duration lease) {
        return update(
                        claim,
                        status,
                        "lease_until = now() + make_interval(secs => :lease)",
                        " returning not cancel_requested")
                .param("lease", lease.toSeconds())
                .query(Boolean.class)
                .optional()
                .orElse(false);
    }

    /** Returns false, and changes nothing, if the claim no longer holds. */
    boolean finish(Claim claim, Status status, Outcome outcome, boolean unlessCancelled) {
        return update(
                                claim,
                                status,
                                "state = :state, result = :result::json, error = :error::json, finished_at = clock_timestamp()",
                                unlessCancelled ? " and not cancel_requested" : "")
                        .param("state", outcome.state().stored())
                        .param("result", outcome.result() == null ? null : write(outcome.result()))
                        .param("error", outcome.error() == null ? null : write(outcome.error()))
                        .update()
                == 1;
    }

    /** Lets the lease run out soon, so that the job is tried again as after a crash. */
    void postpone(Claim claim, Status status, Duration pause) {
        var unused = heartbeat(claim, status, pause);
    }

    /** Hands a job back when its server shuts down, which does not count as a crash. */
    void release(Claim claim) {
        update(claim, new Status(JobProgress.NONE, List.of()), "state = 'queued'", "")
                .update();
    }

    private JdbcClient.StatementSpec update(Claim claim, Status status, String changes, String ending) {
        return database.sql("update job set progress = :progress::json, warnings = :warnings::json, " + changes + HELD
                        + ending)
                .param("id", claim.id())
                .param("attempt", claim.attempt())
                .param("progress", write(status.progress()))
                .param("warnings", write(status.warnings()));
    }

    /** Cancels a job that has not started. A started job is only flagged, since its handler may have to clean up. */
    void requestCancel(UUID id) {
        database.sql("""
                update job set cancel_requested = true,
                    state = case when attempt = 0 then 'cancelled' else state end,
                    error = case when attempt = 0 then ?::json end,
                    finished_at = case when attempt = 0 then now() end
                where id = ? and state in ('queued', 'running')
                """).params(write(Problem.of(Attempt.cancelled())), id).update();
    }

    /** An export's list of files is its job's result, so that job stays for as long as the export does. */
    void deleteEndedBefore(Instant time) {
        database.sql("delete from job where finished_at < ? and id not in (select id from export)")
                .param(time.atOffset(ZoneOffset.UTC))
                .update();
    }

    <I> I input(Claim claim, Class<I> type) {
        return json.readValue(claim.input(), type);
    }

    private String write(Object value) {
        return json.writeValueAsString(value);
    }
}
