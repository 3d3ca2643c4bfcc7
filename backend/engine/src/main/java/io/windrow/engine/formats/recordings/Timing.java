package io.windrow.engine.formats.recordings;

import io.windrow.engine.streams.catalog.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Finds a topic's rate and its dropouts from its messages' times, in constant memory. */
final class Timing {
    private static final int MOST_DROPOUTS = 64;
    /** A pause of this many usual steps is a dropout. */
    private static final double DROPOUT_STEPS = 2.5;

    private final PriorityQueue<Span> longestPauses = new PriorityQueue<>(Comparator.comparingDouble(Span::seconds));
    private long messages;
    private @Nullable Span log;
    private @Nullable Span header;
    private @Nullable Span lag;

    /** A topic's rate, and its dropouts in order of time. */
    record Rhythm(@Nullable Double rateHz, List<Span> dropouts) {}

    void addLogged(long time) {
        if (log != null && time > log.last()) {
            Span pause = new Span(log.last(), time);
            if (longestPauses.size() < MOST_DROPOUTS) {
                longestPauses.add(pause);
            } else if (pause.seconds() > longestPauses.element().seconds()) {
                longestPauses.remove();
                longestPauses.add(pause);
            }
        }
        log = Span.reaching(log, time);
        messages++;
    }

    void addStamp(long logTime, @Nullable Long stamp) {
        if (stamp != null) {
            header = Span.reaching(header, stamp);
            lag = Span.reaching(lag, logTime - stamp);
        }
    }

    long messages() {
        return messages;
    }

    Span log() {
        return Objects.requireNonNull(log);
    }

    @Nullable
    Span header() {
        return header;
    }

    @Nullable
    Span lag() {
        return lag;
    }

    /** The usual step is the mean without the longest quarter of the pauses, or as many of them as are known. */
    Rhythm rhythm() {
        List<Span> suspects = longestPauses.stream()
                .sorted(Comparator.comparingDouble(Span::seconds).reversed())
                .limit((messages - 1) / 4)
                .toList();
        double usual = meanStepWithout(suspects);
        List<Span> dropouts = suspects.stream()
                .filter(pause -> usual > 0 && pause.seconds() > DROPOUT_STEPS * usual)
                .sorted(Comparator.comparingLong(Span::first))
                .toList();
        double step = meanStepWithout(dropouts);
        return new Rhythm(step > 0 ? 1 / step : null, dropouts);
    }

    private double meanStepWithout(List<Span> pauses) {
        long nanos = log().last()
                - log().first()
                - pauses.stream()
                        .mapToLong(pause -> pause.last() - pause.first())
                        .sum();
        return (double) nanos / 1e9 / (double) (messages - 1 - pauses.size());
    }
}
