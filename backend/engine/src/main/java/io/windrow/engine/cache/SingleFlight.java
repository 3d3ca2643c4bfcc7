package io.windrow.engine.cache;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Lets only one thread at a time work on each key, so that threads that wait can reuse the first one's result. */
public final class SingleFlight {
    private final Map<String, CompletableFuture<Void>> running = new ConcurrentHashMap<>();

    /** Runs the work once no other thread is working on the key. The work should first look for a finished result. */
    public <T> T run(String key, Supplier<T> work) {
        CompletableFuture<Void> mine = new CompletableFuture<>();
        for (var other = running.putIfAbsent(key, mine); other != null; other = running.putIfAbsent(key, mine)) {
            other.join();
        }
        try {
            return work.get();
        } finally {
            running.remove(key);
            mine.complete(null);
        }
    }
}
