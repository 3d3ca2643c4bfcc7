package io.windrow.server.http;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The time, as exact as PostgreSQL keeps it, so that a thing reads the same before and after it is stored. */
public final class Clock {
    private Clock() {}

    public static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MICROS);
    }
}
