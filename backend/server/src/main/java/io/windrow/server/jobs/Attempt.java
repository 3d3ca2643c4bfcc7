package io.windrow.server.jobs;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.server.jobs.Job.JobProgress;
import io.windrow.server.jobs.Job.JobWarning;
import io.windrow.server.jobs.JobStore.Claim;
import io.windrow.server.jobs.JobStore.Outcome;
import io.windrow.server.jobs.JobStore.Status;
import io.windrow.server.secrets.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionTemplate;

/** A job that this server is running. Progress stays in memory until the next heartbeat stores it. */
final class Attempt implements JobContext, Progress {
    static final int MOST_WARNINGS = 100;

    private final String type;
    private final Claim claim;
    private final JobStore store;
    private final TransactionTemplate transactions;
    private final List<JobWarning> warnings = new ArrayList<>();
    private long omittedWarnings;
    private volatile JobProgress progress = JobProgress.NONE;
    private volatile boolean stopRequested;
    private volatile @Nullable WindrowException failure;

    Attempt(String type, Claim claim, JobStore store, TransactionTemplate transactions) {
        this.type = type;
        this.claim = claim;
        this.store = store;
        this.transactions = transactions;
        this.stopRequested = claim.cancelRequested();
    }

    static WindrowException cancelled() {
        return new WindrowException(ErrorCode.CANCELLED, "The job was cancelled. Submit it again to do its work.");
    }

    @Override
    public UUID id() {
        return claim.id();
    }

    @Override
    public int attempt() {
        return claim.attempt();
    }

    @Override
    public @Nullable String author() {
        return claim.author();
    }

    @Override
    public Progress progress() {
        return this;
    }

    @Override
    public <R> R commit(Supplier<R> work) {
        return transactions.execute(transaction -> {
            R result = work.get();
            if (!store.finish(claim, status(), new Outcome(Job.State.SUCCEEDED, result, null), true)) {
                requestStop();
                throw cancelled();
            }
            return result;
        });
    }

    @Override
    public void report(long done, long total, String unit) {
        progress = new JobProgress(done, total, unit);
    }

    @Override
    public synchronized void warn(String code, String detail) {
        if (warnings.size() < MOST_WARNINGS) {
            warnings.add(new JobWarning(code, Secrets.hideIn(detail)));
        } else {
            omittedWarnings++;
        }
    }

    @Override
    public void checkCancelled() {
        if (stopRequested) {
            throw cancelled();
        }
        WindrowException reason = failure;
        if (reason != null) {
            throw new WindrowException(reason.code(), reason.detail());
        }
    }

    /** Makes the job fail at its next check. */
    void fail(WindrowException reason) {
        failure = reason;
    }

    synchronized Status status() {
        List<JobWarning> shown = new ArrayList<>(warnings);
        if (omittedWarnings > 0) {
            shown.add(new JobWarning("MORE_WARNINGS", "%d more warnings are not listed.".formatted(omittedWarnings)));
        }
        return new Status(progress, shown);
    }

    void requestStop() {
        stopRequested = true;
    }

    boolean stopRequested() {
        return stopRequested;
    }

    String type() {
        return type;
    }

    Claim claim() {
        return claim;
    }
}
