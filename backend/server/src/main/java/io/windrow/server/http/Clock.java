package io.windrow.server.http;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The time in microseconds, which is PostgreSQL's precision, so a timestamp is equal before and after it is stored. */
public final class Clock {
    private Clock() {}

    public static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MICROS);
    }
}
