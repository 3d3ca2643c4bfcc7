package io.windrow.engine.media.read;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.DaemonThreads;
import java.util.List;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The pool of decoding threads. Tasks that a reader waits for run first, and read-ahead tasks follow in order of their
 * due time.
 */
public final class DecoderThreads implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DecoderThreads.class);
    private static final long NOW = -1;

    private final ThreadPoolExecutor threads;
    private final AtomicLong tickets = new AtomicLong();

    private record Task(long due, long ticket, Object owner, Runnable work) implements Runnable, Comparable<Task> {
        @Override
        public void run() {
            work.run();
        }

        @Override
        public int compareTo(Task other) {
            return due != other.due ? Long.compare(due, other.due) : Long.compare(ticket, other.ticket);
        }
    }

    public DecoderThreads(int count) {
        threads = new ThreadPoolExecutor(
                count, count, 0, TimeUnit.SECONDS, new PriorityBlockingQueue<>(), new DaemonThreads("frame-decoder"));
    }

    /** Returns only once no task can write to a buffer any more, even after a failure or an interrupt. */
    public void runAll(List<Runnable> tasks) {
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Semaphore ended = new Semaphore(0);
        for (Runnable task : tasks) {
            try {
                threads.execute(new Task(NOW, tickets.getAndIncrement(), this, () -> {
                    try {
                        if (failure.get() == null) {
                            task.run();
                        }
                    } catch (RuntimeException | Error e) {
                        failure.compareAndSet(null, e);
                    } finally {
                        ended.release();
                    }
                }));
            } catch (RejectedExecutionException e) {
                failure.compareAndSet(null, stopping(e));
                ended.release();
            }
        }
        try {
            ended.acquire(tasks.size());
        } catch (InterruptedException e) {
            failure.compareAndSet(null, stopping(e));
            ended.acquireUninterruptibly(tasks.size());
            Thread.currentThread().interrupt();
        }
        Throwable first = failure.get();
        if (first != null) {
            throw WindrowException.from(first, "decoding frames");
        }
    }

    /**
     * Queues a read-ahead task. Its failure is only logged, because the read that needs those frames will meet it again
     * and report it.
     */
    public void runWhenIdle(Object owner, long due, Runnable task) {
        threads.execute(new Task(due, tickets.getAndIncrement(), owner, () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                LOG.debug("Cannot decode ahead", e);
            }
        }));
    }

    public void dropTasksOf(Object owner) {
        threads.getQueue().removeIf(task -> ((Task) task).owner().equals(owner));
    }

    private static WindrowException stopping(Exception cause) {
        return new WindrowException(ErrorCode.UNAVAILABLE, "Decoding was stopped. Try again.", cause);
    }

    @Override
    public void close() {
        threads.shutdown();
        threads.getQueue().removeIf(task -> ((Task) task).due() != NOW);
    }
}
