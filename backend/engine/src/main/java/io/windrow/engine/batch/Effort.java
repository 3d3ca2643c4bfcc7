package io.windrow.engine.batch;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The time and the rows that one request has spent on computing samples. It is passed to a kind that computes them.
 */
public final class Effort {
    /** For work that nobody measures. It counts nothing, so threads that share it never wait for each other. */
    public static final Effort IGNORED = new Effort();

    private final Map<String, Long> nanos = new LinkedHashMap<>();
    private long rows;

    public void addRows(long count) {
        if (this != IGNORED) {
            synchronized (this) {
                rows += count;
            }
        }
    }

    /** Adds the time since a reading of {@link System#nanoTime} to a stage. */
    public void addTime(String stage, long since) {
        if (this != IGNORED) {
            synchronized (this) {
                nanos.merge(stage, System.nanoTime() - since, Long::sum);
            }
        }
    }

    /** The value of a {@code Server-Timing} header, or empty if no time was counted. */
    public synchronized Optional<String> timings() {
        return nanos.isEmpty()
                ? Optional.empty()
                : Optional.of(nanos.entrySet().stream()
                        .map(stage -> stage.getKey() + ";dur=" + BigDecimal.valueOf(stage.getValue() / 1000, 3) + ", ")
                        .collect(Collectors.joining("", "", "rows;desc=" + rows)));
    }
}
