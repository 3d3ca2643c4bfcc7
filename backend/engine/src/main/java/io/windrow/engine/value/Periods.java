package io.windrow.engine.value;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Finds the period of a time series that a time falls in.
 *
 * @param zone the time zone in which instants are read; a time without a zone is taken as it is written
 * @param unit the unit of integer times, or null if integers are years
 */
public record Periods(Period period, ZoneId zone, @Nullable EpochUnit unit) {

    public LocalDateTime local(Instant time) {
        return LocalDateTime.ofInstant(time, zone);
    }

    /** The local time that a text names, or null. */
    public @Nullable LocalDateTime local(String text) {
        Moments.Moment moment = Period.momentOf(text.strip());
        return moment == null
                ? null
                : moment.hasZone() ? local(moment.time().toInstant(ZoneOffset.UTC)) : moment.time();
    }

    /**
     * The number of the period that a bound in a spec names, or null if it names none. With a unit, an integer bound is
     * a count of that unit.
     */
    public @Nullable Long numberOf(JsonNode bound) {
        String text = bound.isValueNode() ? bound.asString("") : "";
        // Four digits in quotes are a year.
        if (unit != null && (bound.isIntegralNumber() || text.matches("-?\\d{5,19}"))) {
            Instant time = bound.asLongOpt().isPresent() ? unit.instantOf(bound.asLong()) : Instant.MAX;
            return EpochUnit.isPlausible(time) ? period.numberOf(local(time)) : null;
        }
        LocalDateTime time = local(text);
        return time == null ? null : period.numberOf(time);
    }
}
