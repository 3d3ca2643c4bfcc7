package io.windrow.server.jobs;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.access.Caller;
import io.windrow.server.http.Clock;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import io.windrow.server.idempotency.Writes;
import io.windrow.server.settings.WindrowSettings;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.data.domain.Limit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import tools.jackson.databind.json.JsonMapper;

/** Submits jobs and follows them. */
@Service
public class Jobs {
    /** How often to remove the leftovers of dead jobs and of deleted things. */
    public static final String SWEEP_INTERVAL = "${windrow.jobs.sweep-interval:30s}";

    /** How soon a waiter notices the end of a job that another server runs. */
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    record Submitted() {}

    record CancelRequested(UUID id) {}

    private final JobStore store;
    private final JobRepository repository;
    private final JsonMapper json;
    private final ApplicationEventPublisher events;
    private final Writes writes;
    private final Duration retention;
    private final Object endings = new Object();
    private volatile long endCount;
    private volatile boolean closing;

    Jobs(
            JobStore store,
            JobRepository repository,
            JsonMapper json,
            ApplicationEventPublisher events,
            Writes writes,
            WindrowSettings settings) {
        this.retention = settings.retention().jobs();
        this.writes = writes;
        this.store = store;
        this.repository = repository;
        this.json = json;
        this.events = events;
    }

    /** Queues a job. Inside a transaction, the job starts when that commits. */
    public <I> Job submit(JobHandler<I> handler, I input) {
        String title = handler.title(input);
        Set<String> uses = handler.uses(input);
        return writes.commit(() -> {
            Job job = get(store.insert(handler, input, title, uses));
            events.publishEvent(new Submitted());
            return job;
        });
    }

    public Job get(UUID id) {
        return row(id).view(json);
    }

    public boolean exists(UUID id) {
        return repository.existsById(id);
    }

    /** How many jobs of all replicas are in a state. */
    public long count(Job.State state) {
        return repository.countByState(state.stored());
    }

    /** The queued and running jobs whose {@link JobHandler#uses} has a table or an upload. */
    public List<Job> openUsing(String thing) {
        return repository.findOpenUsing(thing).stream()
                .map(row -> row.view(json))
                .toList();
    }

    public List<UUID> endedIn(String lane) {
        return repository.findEndedIn(lane);
    }

    @Scheduled(initialDelayString = "1m", fixedDelayString = "1h")
    void expire() {
        store.deleteEndedBefore(Clock.now().minus(retention));
    }

    Page<Job> newestFirst(Paging paging) {
        List<JobRow> rows = repository.findByPositionLessThanOrderByPositionDesc(
                paging.afterNumber(Long.MAX_VALUE), Limit.of(paging.fetchSize()));
        return paging.page(rows, JobRow::position).map(row -> row.view(json));
    }

    private JobRow row(UUID id) {
        return repository
                .findById(id)
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.NOT_FOUND,
                        "There is no job '%s'. It may have expired; look in the list of jobs.".formatted(id)));
    }

    /** Returns the job as soon as it has ended, or as it stands when the time is up. */
    public Job await(UUID id, Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (true) {
            long seen = endCount;
            Job job = get(id);
            long left = deadline - System.nanoTime();
            if (job.state().hasEnded() || left <= 0 || closing) {
                return job;
            }
            try {
                synchronized (endings) {
                    if (endCount == seen) {
                        TimeUnit.NANOSECONDS.timedWait(endings, Math.min(left, POLL_NANOS));
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return job;
            }
        }
    }

    /** Whether this attempt may still commit. Once false it stays false, so its leftovers can be removed. */
    public boolean isLive(UUID id, int attempt) {
        return repository.existsByIdAndAttemptAndState(id, attempt, Job.State.RUNNING.stored());
    }

    /** Refuses the caller unless they submitted the job, or are at least a curator. */
    public void requireOwn(UUID id, String toDo) {
        Caller.requireOwnerOrCurator(row(id).author(), toDo);
    }

    Job cancel(UUID id) {
        requireOwn(id, "cancel job " + id);
        store.requestCancel(id);
        events.publishEvent(new CancelRequested(id));
        wakeWaiters();
        return get(id);
    }

    void wakeWaiters() {
        synchronized (endings) {
            endCount++;
            endings.notifyAll();
        }
    }

    /** A long wait must not hold up a shutdown. */
    @EventListener(ContextClosedEvent.class)
    void releaseWaiters() {
        closing = true;
        wakeWaiters();
    }
}
