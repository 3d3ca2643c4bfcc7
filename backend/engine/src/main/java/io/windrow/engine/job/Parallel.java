package io.windrow.engine.job;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Runs a few tasks side by side for a caller that waits for them all. */
public final class Parallel {
    private Parallel() {}

    /** The results in order. The first failure is thrown, and tasks that have not begun are dropped. */
    public static <T> List<T> run(ExecutorService threads, Collection<? extends Callable<T>> tasks) {
        List<Future<T>> futures =
                tasks.stream().map(task -> threads.<T>submit(task)).toList();
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> future : futures) {
                results.add(future.get());
            }
            return results;
        } catch (ExecutionException e) {
            throw WindrowException.from(e, "reading a table");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WindrowException(ErrorCode.UNAVAILABLE, "The server is stopping. Try again.", e);
        } finally {
            futures.forEach(future -> future.cancel(false));
        }
    }
}
