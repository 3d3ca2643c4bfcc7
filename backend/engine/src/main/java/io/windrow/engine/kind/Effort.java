package io.windrow.engine.kind;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the request on this thread has spent on making samples, for a kind that works them out. */
public final class Effort implements AutoCloseable {
    private static final ThreadLocal<@Nullable Effort> CURRENT = new ThreadLocal<>();

    private final Map<String, long[]> nanos = new LinkedHashMap<>();
    private long rows;

    private Effort() {}

    /** Counts until it is closed. */
    public static Effort measure() {
        Effort effort = new Effort();
        CURRENT.set(effort);
        return effort;
    }

    public static void addRows(long count) {
        Effort effort = CURRENT.get();
        if (effort != null) {
            effort.rows += count;
        }
    }

    /** Adds the time since a reading of {@link System#nanoTime} to a stage. */
    public static void addTime(String stage, long since) {
        Effort effort = CURRENT.get();
        if (effort != null) {
            effort.nanos.computeIfAbsent(stage, unused -> new long[1])[0] += System.nanoTime() - since;
        }
    }

    /** As a {@code Server-Timing} header has it; empty if nothing was counted. */
    public Optional<String> timings() {
        return nanos.isEmpty()
                ? Optional.empty()
                : Optional.of(nanos.entrySet().stream()
                        .map(stage -> String.format(
                                Locale.ROOT, "%s;dur=%.3f, ", stage.getKey(), (double) stage.getValue()[0] / 1e6))
                        .collect(Collectors.joining("", "", "rows;desc=" + rows)));
    }

    @Override
    public void close() {
        CURRENT.remove();
    }
}
