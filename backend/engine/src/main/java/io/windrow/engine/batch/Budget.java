package io.windrow.engine.batch;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Bounds the memory that all record batches in flight take together. Waiters are served in turn. */
final class Budget {
    private static final int UNIT_BYTES = 1024;

    private final int units;
    private final Semaphore free;

    /** A share of the budget. */
    interface Lease extends AutoCloseable {
        @Override
        void close();
    }

    Budget(long bytes) {
        this.units = (int) Math.min(Integer.MAX_VALUE, Math.max(1, bytes / UNIT_BYTES));
        this.free = new Semaphore(units, true);
    }

    /** A cost above the whole budget waits until it can run alone. */
    Lease acquire(long cost, Duration patience) {
        int wanted = (int) Math.min(units, cost / UNIT_BYTES + 1);
        try {
            if (free.tryAcquire(wanted, patience.toMillis(), TimeUnit.MILLISECONDS)) {
                return () -> free.release(wanted);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new WindrowException(
                ErrorCode.BUSY,
                ("Other batches hold the server's %d MiB for batches in flight. Try again shortly, or raise"
                                + " windrow.reads.in-flight.")
                        .formatted(units / 1024));
    }

    long leasedBytes() {
        return (long) (units - free.availablePermits()) * UNIT_BYTES;
    }
}
