package io.windrow.server.runs;

import io.windrow.server.http.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Notes how far trainers have read, off the path of their batches. It is only for show. */
@Component
class RunProgresses {
    private final JdbcClient database;
    private final Map<UUID, RunProgress> unwritten = new ConcurrentHashMap<>();

    /** The step that was asked for last. Both fields are null before the first. */
    record RunProgress(@Nullable Long step, @Nullable Instant readAt) {}

    RunProgresses(JdbcClient database) {
        this.database = database;
    }

    void note(UUID run, long step) {
        unwritten.put(run, new RunProgress(step, Clock.now()));
    }

    RunProgress of(UUID run) {
        RunProgress recent = unwritten.get(run);
        return recent != null
                ? recent
                : database.sql("select step, read_at from run_progress where run_id = ?")
                        .param(run)
                        .query((row, number) -> new RunProgress(
                                row.getLong(1),
                                row.getObject(2, OffsetDateTime.class).toInstant()))
                        .optional()
                        .orElse(new RunProgress(null, null));
    }

    @Scheduled(fixedDelayString = "5s")
    @EventListener(ContextClosedEvent.class)
    void write() {
        unwritten.forEach((run, progress) -> {
            database.sql("""
                            insert into run_progress select id, ?, ? from run where id = ? for key share
                            on conflict (run_id) do update set step = excluded.step, read_at = excluded.read_at
                            where excluded.read_at >= run_progress.read_at""")
                    .params(
                            Objects.requireNonNull(progress.step()),
                            Objects.requireNonNull(progress.readAt()).atOffset(ZoneOffset.UTC),
                            run)
                    .update();
            unwritten.remove(run, progress);
        });
    }
}
