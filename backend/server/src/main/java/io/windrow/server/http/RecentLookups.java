package io.windrow.server.http;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.function.Function;

/**
 * Caches database lookups for one second, so serving a batch needs no query. Use it only for things that never change:
 * a deletion on another replica is noticed a second late.
 */
public final class RecentLookups<T> {
    private volatile Cache<String, T> recent = empty();

    private RecentLookups() {}

    public static <T> RecentLookups<T> create() {
        return new RecentLookups<>();
    }

    private static <T> Cache<String, T> empty() {
        return Caffeine.newBuilder()
                .maximumSize(4096)
                .expireAfterWrite(Duration.ofSeconds(1))
                .build();
    }

    /** The lookup runs under no lock. It may wait for the database, and other threads must not wait behind it. */
    public T get(String key, Function<String, T> lookup) {
        Cache<String, T> cache = recent;
        T found = cache.getIfPresent(key);
        if (found == null) {
            found = lookup.apply(key);
            cache.put(key, found);
        }
        return found;
    }

    /** Call once a deletion has committed. A lookup that began before it ends in the old cache, which nobody reads. */
    public void invalidateAll() {
        recent = empty();
    }
}
