package io.windrow.server.runs;

import io.windrow.server.http.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Records how far trainers have read, for display only. It writes in the background, so serving a batch never waits for
 * it.
 */
@Component
class RunProgresses {
    private static final Logger log = LoggerFactory.getLogger(RunProgresses.class);

    private final RunProgressRepository repository;
    private final Map<UUID, RunProgress> unwritten = new ConcurrentHashMap<>();

    /** The step that was asked for last. Both fields are null before the first. */
    record RunProgress(@Nullable Long step, @Nullable Instant readAt) {}

    RunProgresses(RunProgressRepository repository) {
        this.repository = repository;
    }

    void note(UUID run, long step) {
        unwritten.put(run, new RunProgress(step, Clock.now()));
    }

    RunProgress of(UUID run) {
        RunProgress recent = unwritten.get(run);
        return recent != null
                ? recent
                : repository.findById(run).map(RunProgressRow::view).orElse(new RunProgress(null, null));
    }

    @Scheduled(fixedDelayString = "5s")
    @EventListener(ContextClosedEvent.class)
    void write() {
        unwritten.forEach((run, progress) -> {
            try {
                repository.saveIfNewer(
                        run, Objects.requireNonNull(progress.step()), Objects.requireNonNull(progress.readAt()));
            } catch (DataIntegrityViolationException e) {
                log.debug("Run {} was deleted before its progress was stored", run, e);
            }
            unwritten.remove(run, progress);
        });
    }
}
