package io.windrow.engine.streams.catalog;

import org.jspecify.annotations.Nullable;

/** Nanoseconds, with both ends included. An import keeps only times whose differences fit a long. */
public record Span(long first, long last) {
    /** The span that also holds a time. */
    public static Span reaching(@Nullable Span span, long time) {
        return span == null ? new Span(time, time) : new Span(Math.min(span.first, time), Math.max(span.last, time));
    }

    /** Negative if the span is empty. */
    public double seconds() {
        return (double) (last - first) / 1e9;
    }

    public Span within(Span other) {
        return new Span(Math.max(first, other.first), Math.min(last, other.last));
    }
}
