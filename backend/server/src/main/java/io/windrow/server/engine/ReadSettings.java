package io.windrow.server.engine;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The {@code windrow.reads.*} settings.
 *
 * @param cacheSize of the indexes and column chunks in the home's cache folder
 * @param frameCacheSize of the decoded frames there; 0 turns that cache off
 * @param dav1d {@code auto}, {@code off}, or the library's file
 * @param inFlight the memory that all batches being sent may take together
 * @param threads how many column chunks, or blobs, are read at once
 * @param decoderThreads null leaves it to {@link #decoderThreadsFor}
 */
@ConfigurationProperties("windrow.reads")
record ReadSettings(
        @DefaultValue("20GB") DataSize cacheSize,
        @DefaultValue("50GB") DataSize frameCacheSize,
        @DefaultValue("auto") String dav1d,
        @DefaultValue("512MB") DataSize inFlight,
        @DefaultValue("4") int threads,
        @Nullable Integer decoderThreads) {
    ReadSettings {
        requirePositive("cache-size", cacheSize.toBytes());
        if (frameCacheSize.isNegative()) {
            throw new IllegalArgumentException(
                    "windrow.reads.frame-cache-size is %s. Use 0 or more.".formatted(frameCacheSize));
        }
        requirePositive("in-flight", inFlight.toBytes());
        requirePositive("threads", threads);
        requirePositive("decoder-threads", Objects.requireNonNullElse(decoderThreads, 1));
    }

    /**
     * The number of decoder threads. A remote warehouse needs more, since each thread waits longer to fetch a GOP than
     * to decode it.
     */
    int decoderThreadsFor(Map<String, String> catalog, int processors) {
        boolean remote = "rest".equals(catalog.get("metastore"))
                || catalog.getOrDefault("warehouse", "").matches("(?!file:)\\w+://.*");
        return Objects.requireNonNullElse(decoderThreads, processors + (remote ? Math.min(3 * processors, 64) : 0));
    }

    private static void requirePositive(String name, long value) {
        if (value < 1) {
            throw new IllegalArgumentException("windrow.reads.%s is %d. Use 1 or more.".formatted(name, value));
        }
    }
}
