package io.windrow.engine.cache;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Lets one thread at a time work on each key, so that those who come after find the work done. */
public final class SingleFlight {
    private final Map<String, CompletableFuture<Void>> running = new ConcurrentHashMap<>();

    /** The work should look for a finished result first. */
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
