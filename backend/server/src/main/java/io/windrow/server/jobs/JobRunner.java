package io.windrow.server.jobs;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.http.DatabaseFailures;
import io.windrow.server.http.Problem;
import io.windrow.server.jobs.JobStore.Claim;
import io.windrow.server.jobs.JobStore.Outcome;
import io.windrow.server.postgres.DiskReserve;
import io.windrow.server.startup.Home;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;
import org.springframework.transaction.support.TransactionTemplate;

/** Claims jobs and runs them. One thread does all claiming and heartbeats. */
@Component
@EnableConfigurationProperties(JobSettings.class)
class JobRunner implements SmartLifecycle {
    private static final Logger log = LoggerFactory.getLogger(JobRunner.class);
    private static final long HEARTBEAT_MILLIS = 400;
    private static final long POLL_MILLIS = 1000;
    private static final long SHUTDOWN_SECONDS = 10;
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    private static final Set<String> PASSING = Set.of(ErrorCode.UNAVAILABLE.name(), ErrorCode.BUSY.name());

    private final List<JobHandler<?>> handlers;
    private final Jobs jobs;
    private final JobStore store;
    private final TransactionTemplate transactions;
    private final JobSettings settings;
    private final DiskReserve disk;
    private final UUID server;
    private final Set<Attempt> attempts = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService coordinator = Executors.newSingleThreadScheduledExecutor(threads("jobs-"));
    private final ExecutorService workers = Executors.newCachedThreadPool(threads("job-"));
    private volatile boolean running;
    private boolean databaseFailing;

    JobRunner(
            List<JobHandler<?>> handlers,
            Jobs jobs,
            JobStore store,
            TransactionTemplate transactions,
            JobSettings settings,
            DiskReserve disk,
            Home home) {
        this.disk = disk;
        this.handlers = handlers;
        this.jobs = jobs;
        this.store = store;
        this.transactions = transactions;
        this.settings = settings;
        this.server = home.serverId();
    }

    private static CustomizableThreadFactory threads(String prefix) {
        CustomizableThreadFactory threads = new CustomizableThreadFactory(prefix);
        threads.setDaemon(true);
        return threads;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The tasks catch their own failures.
    public void start() {
        store.expireLeasesOf(server);
        running = true;
        // Polling finds other replicas' jobs and expired leases. Jobs submitted here start at once, through dispatch().
        coordinator.scheduleWithFixedDelay(() -> guarded(this::claimJobs), 0, POLL_MILLIS, MILLISECONDS);
        coordinator.scheduleWithFixedDelay(this::heartbeat, 0, HEARTBEAT_MILLIS, MILLISECONDS);
    }

    @TransactionalEventListener(classes = Jobs.Submitted.class, fallbackExecution = true)
    void dispatch() {
        try {
            coordinator.execute(() -> guarded(this::claimJobs));
        } catch (RejectedExecutionException shuttingDown) {
            log.debug("Queued jobs wait for the next start", shuttingDown);
        }
    }

    @EventListener
    void cancel(Jobs.CancelRequested request) {
        attempts.stream().filter(attempt -> attempt.id().equals(request.id())).forEach(Attempt::requestStop);
    }

    private synchronized void claimJobs() {
        for (JobHandler<?> handler : handlers) {
            while (running && hasFreeWorker(handler.type())) {
                Optional<Claim> claim = store.claim(handler.type(), server, settings.lease());
                if (claim.isEmpty()) {
                    break;
                }
                Attempt attempt = new Attempt(handler.type(), claim.get(), store, transactions);
                attempts.add(attempt);
                workers.execute(() -> work(handler, attempt));
            }
        }
    }

    private boolean hasFreeWorker(String type) {
        return attempts.stream().filter(attempt -> attempt.type().equals(type)).count() < settings.workers();
    }

    private void heartbeat() {
        for (Attempt attempt : attempts) {
            disk.shortage(0).ifPresent(attempt::fail);
            guarded(() -> {
                if (!store.heartbeat(attempt.claim(), attempt.status(), settings.lease())) {
                    attempt.requestStop();
                }
            });
        }
    }

    private void guarded(Runnable databaseWork) {
        try {
            databaseWork.run();
            databaseFailing = false;
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!databaseFailing) {
                log.warn("Jobs are held up until the database answers again: {}", e.toString());
            }
            databaseFailing = true;
        }
    }

    private void work(JobHandler<?> handler, Attempt attempt) {
        try {
            Outcome outcome = outcomeOf(handler, attempt);
            if (outcome.state() == Job.State.CANCELLED && !running) {
                store.release(attempt.claim());
            } else if (isWorthAnotherTry(outcome, attempt)) {
                attempts.remove(attempt);
                store.postpone(
                        attempt.claim(),
                        attempt.status(),
                        RETRY_PAUSE.multipliedBy(attempt.claim().crashes() + 1L));
            } else {
                // After the handler's own commit, or a take-over, this changes nothing.
                store.finish(attempt.claim(), attempt.status(), outcome, false);
            }
        } catch (RuntimeException e) {
            log.error("The end of job {} was not stored; it runs again when its lease expires", attempt.id(), e);
        } finally {
            attempts.remove(attempt);
            jobs.wakeWaiters();
            dispatch();
        }
    }

    /**
     * Whether to retry after an outage or a busy store. Only another attempt can tell whether the job's commit went
     * through.
     */
    private boolean isWorthAnotherTry(Outcome outcome, Attempt attempt) {
        return outcome.error() != null
                && PASSING.contains(outcome.error().code())
                && attempt.claim().crashes() + 1 < settings.maxAttempts();
    }

    private <I> Outcome outcomeOf(JobHandler<I> handler, Attempt attempt) {
        if (attempt.claim().crashes() >= settings.maxAttempts()) {
            return failed(new WindrowException(
                    ErrorCode.INTERNAL,
                    "The server died %d times while running this job. Check its log and its memory, then submit the job again."
                            .formatted(attempt.claim().crashes())));
        }
        try {
            I input = store.input(attempt.claim(), handler.inputType());
            return new Outcome(Job.State.SUCCEEDED, handler.run(input, attempt), null);
        } catch (Throwable e) {
            WindrowException failure = DatabaseFailures.explain(e)
                    .orElseGet(() -> WindrowException.from(e, "running the %s job".formatted(handler.type())));
            if (failure.code() == ErrorCode.CANCELLED && attempt.stopRequested()) {
                return new Outcome(Job.State.CANCELLED, null, Problem.of(failure));
            }
            if (failure.code().status() >= 500) {
                log.error("Job {} ({}) failed", attempt.id(), handler.type(), e);
            }
            return failed(failure);
        }
    }

    private static Outcome failed(WindrowException failure) {
        return new Outcome(Job.State.FAILED, null, Problem.of(failure));
    }

    /**
     * Asks running jobs to stop, and queues them again. They are not interrupted, since that would close files that
     * requests share.
     */
    @Override
    public void stop() {
        synchronized (this) {
            running = false;
        }
        attempts.forEach(Attempt::requestStop);
        workers.shutdown();
        try {
            if (!workers.awaitTermination(SHUTDOWN_SECONDS, SECONDS)) {
                log.warn("{} jobs did not stop in time; they run again after the next start", attempts.size());
            }
            coordinator.shutdown();
            coordinator.awaitTermination(SHUTDOWN_SECONDS, SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
