package io.windrow.server.http;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;

/** Keeps the database off the path of each batch. What another server deletes is noticed a second later. */
public final class RecentLookups {
    private RecentLookups() {}

    /** For things that never change. Whoever deletes one invalidates the cache. */
    public static <T> Cache<String, T> create() {
        return Caffeine.newBuilder()
                .maximumSize(4096)
                .expireAfterWrite(Duration.ofSeconds(1))
                .build();
    }
}
