package io.windrow.engine.kind;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * How well one column of an aligned version fits its rows' times.
 *
 * @param stale the rows in which it is further from its messages than {@code max_gap_s}
 */
public record ColumnAlignment(@JsonProperty("age_s") MessageAges ageS, long stale) {
    /** The seconds between a row's time and the furthest message that it uses. */
    public record MessageAges(double q50, double q99, double max) {}
}
