package io.windrow.server.idempotency;

import io.windrow.server.postgres.DiskReserve;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs the transaction in which a request creates or changes something. It holds a connection and row locks, so
 * whatever is slow or takes a lock of this process comes first: checking a spec, opening a version, counting steps.
 */
@Component
public class Writes {
    private final TransactionTemplate transactions;
    private final DiskReserve disk;

    Writes(TransactionTemplate transactions, DiskReserve disk) {
        this.transactions = transactions;
        this.disk = disk;
    }

    /** In a request with an idempotency key the transaction stays open until its answer is stored too. */
    public <T> T commit(Supplier<T> work) {
        disk.require(0);
        KeyedCall call = KeyedCall.current();
        return call == null ? transactions.execute(unused -> work.get()) : call.write(work);
    }

    /**
     * Throws inside a transaction. Use it before work that may wait for another thread: if that thread is waiting for
     * the database, the two would deadlock.
     */
    public static void requireNoTransaction(String work) {
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            throw new IllegalStateException(work + " must come before the transaction");
        }
    }
}
