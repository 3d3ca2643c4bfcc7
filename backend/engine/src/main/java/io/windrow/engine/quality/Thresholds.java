package io.windrow.engine.quality;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How far from the version's usual values something must be to become a finding. A null field takes its default.
 *
 * @param timestampGap a step of time, in usual steps
 * @param signalJump a spike, in the dimension's 99th-percentile steps
 * @param frozenRows for how many rows a signal or a picture stands still while the rest moves
 * @param idleShare rows without motion at an end, as a share of the usual length
 * @param exposure brightness, or its distance from white, as a share of the usual
 * @param sharpness as a share of the usual
 * @param lengthFactor times longer or shorter than the usual length
 * @param duplicateDistance between two groups' signals, as a share of their own variation
 */
public record Thresholds(
        @Nullable Double timestampGap,
        @Nullable Double signalJump,
        @Nullable Double frozenRows,
        @Nullable Double idleShare,
        @Nullable Double exposure,
        @Nullable Double sharpness,
        @Nullable Double lengthFactor,
        @Nullable Double duplicateDistance) {
    public static final Thresholds DEFAULTS = new Thresholds(null, null, null, null, null, null, null, null);

    /** The same with every default filled in. It refuses a value that is not above 0. */
    public Thresholds settled() {
        return new Thresholds(
                or("timestamp_gap", timestampGap, 4),
                or("signal_jump", signalJump, 4),
                or("frozen_rows", frozenRows, 10),
                or("idle_share", idleShare, 0.15),
                or("exposure", exposure, 0.35),
                or("sharpness", sharpness, 0.5),
                or("length_factor", lengthFactor, 2),
                or("duplicate_distance", duplicateDistance, 0.02));
    }

    double get(Function<Thresholds, @Nullable Double> threshold) {
        return Objects.requireNonNull(threshold.apply(this));
    }

    private static double or(String name, @Nullable Double given, double fallback) {
        if (given != null && !(given > 0 && Double.isFinite(given))) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/thresholds/" + name,
                    "thresholds.%s is %s. Give a number above 0.".formatted(name, given));
        }
        return Objects.requireNonNullElse(given, fallback);
    }
}
