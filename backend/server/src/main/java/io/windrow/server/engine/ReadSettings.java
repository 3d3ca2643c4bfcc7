package io.windrow.server.engine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The {@code windrow.reads.*} settings.
 *
 * @param cacheSize of the indexes and column chunks in the home's cache folder
 * @param inFlight the memory that all batches being sent may take together
 * @param threads how many column chunks, or blobs, are read at once
 * @param decoderThreads by default one per processor
 */
@ConfigurationProperties("windrow.reads")
record ReadSettings(
        @DefaultValue("20GB") DataSize cacheSize,
        @DefaultValue("512MB") DataSize inFlight,
        @DefaultValue("4") int threads,
        @Nullable Integer decoderThreads) {
    ReadSettings {
        requirePositive("cache-size", cacheSize.toBytes());
        requirePositive("in-flight", inFlight.toBytes());
        requirePositive("threads", threads);
        requirePositive("decoder-threads", Objects.requireNonNullElse(decoderThreads, 1));
    }

    private static void requirePositive(String name, long value) {
        if (value < 1) {
            throw new IllegalArgumentException("windrow.reads.%s is %d. Use 1 or more.".formatted(name, value));
        }
    }
}
