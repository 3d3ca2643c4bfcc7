package io.windrow.server.datasets;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.idempotency.Writes;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Runs one dataset's edits one at a time on this server. Checking an edit reads tables, so it is done without a
 * database lock, and the edit is saved only if the dataset has not changed since. If another replica changed it, the
 * edit starts again.
 */
final class EditQueue {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final LoadingCache<String, Lock> turns =
            Caffeine.newBuilder().weakValues().build(dataset -> new ReentrantLock(true));

    /** Thrown by an edit that finds the dataset changed since it was checked. */
    static final class Overtaken extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    Dataset inTurn(String name, Supplier<Dataset> edit) {
        Writes.requireNoTransaction("Waiting to edit a dataset");
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Lock turn = turns.get(name);
        try {
            if (turn.tryLock(PATIENCE.toNanos(), TimeUnit.NANOSECONDS)) {
                try {
                    return untilSaved(name, edit, deadline);
                } finally {
                    turn.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw busy(name);
    }

    private static Dataset untilSaved(String name, Supplier<Dataset> edit, long deadline) {
        while (true) {
            try {
                return edit.get();
            } catch (Overtaken e) {
                if (System.nanoTime() - deadline > 0) {
                    throw busy(name);
                }
            }
        }
    }

    private static WindrowException busy(String name) {
        return new WindrowException(
                ErrorCode.BUSY,
                "Other edits have kept dataset '%s' busy for %d seconds, and this one was not saved. Send it again."
                        .formatted(name, PATIENCE.toSeconds()));
    }
}
