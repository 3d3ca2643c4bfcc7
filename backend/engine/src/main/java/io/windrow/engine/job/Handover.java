package io.windrow.engine.job;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * Passes items in order to a consumer on another thread, so that producing and consuming them overlap. The producer
 * waits when about 16 MiB are queued. After {@link #close} returns, the consumer has stopped.
 */
public final class Handover<T> implements AutoCloseable {
    private static final long BATCH_BYTES = 1 << 20;
    private static final int WAITING_BATCHES = 16;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(new DaemonThreads("windrow-handover"));
    private final Deque<Sent> sent = new ArrayDeque<>();
    private final Consumer<T> consumer;
    private List<T> batch = new ArrayList<>();
    private long batchBytes;
    private long sentBytes;
    private volatile boolean stopped;

    private record Sent(Future<?> done, long bytes) {}

    public Handover(Consumer<T> consumer) {
        this.consumer = consumer;
    }

    /**
     * Queues an item of about this size. If the consumer failed on an earlier item, that failure may be thrown here.
     */
    public void add(T item, long bytes) {
        batch.add(item);
        batchBytes += bytes;
        if (batchBytes >= BATCH_BYTES) {
            send();
            awaitUntil(WAITING_BATCHES * BATCH_BYTES);
        }
    }

    /** Waits until every item is consumed. */
    public void finish() {
        send();
        awaitUntil(-1);
    }

    private void send() {
        List<T> items = batch;
        sent.add(new Sent(thread.submit(() -> consume(items)), batchBytes));
        sentBytes += batchBytes;
        batch = new ArrayList<>();
        batchBytes = 0;
    }

    private void consume(List<T> items) {
        try {
            for (int i = 0; i < items.size() && !stopped; i++) {
                consumer.accept(items.get(i));
            }
        } catch (RuntimeException | Error e) {
            stopped = true;
            throw e;
        }
    }

    private void awaitUntil(long bytes) {
        try {
            while (!sent.isEmpty() && sentBytes > bytes) {
                sent.element().done().get();
                sentBytes -= sent.remove().bytes();
            }
        } catch (ExecutionException e) {
            throw WindrowException.from(e, "writing rows");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WindrowException(ErrorCode.CANCELLED, "The work was stopped.", e);
        }
    }

    @Override
    public void close() {
        stopped = true;
        // Waits for the consumer even if interrupted, so that the caller never cleans up while it is still running.
        java.util.concurrent.CompletableFuture.runAsync(() -> {}, thread).join();
        thread.shutdown();
    }
}
