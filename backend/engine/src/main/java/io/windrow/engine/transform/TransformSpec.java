package io.windrow.engine.transform;

import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.Range;
import io.windrow.engine.stats.ColumnSummary;
import io.windrow.engine.stats.Statistics;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One step of a spec's {@code transforms}, as it is written. docs/transforms.md explains each. Fingerprints cover the fields' order. */
@Doc(name = "Transform", value = "One step that is applied to each window. Each op takes only some of the fields.")
public record TransformSpec(
        TransformOp op,
        @Nullable String column,
        @Doc("For concat") @Nullable List<String> columns,
        @Doc("For concat") @Nullable String into,
        @Doc("Positions or names; by default all") @Nullable List<JsonNode> dims,

        @Doc("For rotation, the form that the column has") @Nullable
        RotationForm from,

        @Doc("The column at the anchor to be relative to; for rotation, the new form") @Nullable
        String to,

        @Doc("For relative; by default dims") @Nullable List<JsonNode> toDims,

        @Doc("For relative_pose, three dimensions") @Nullable
        List<JsonNode> position,

        @Doc("For relative_pose, the dimensions of the rotation") @Nullable
        List<JsonNode> rotation,

        @Doc("For relative_pose") @Nullable RotationForm format,
        @Doc("For normalize") @Nullable Normalization method,

        @Doc("For normalize: whether each offset has statistics of its own") @Nullable
        Boolean perOffset,

        @Doc("For normalize: bounds the result by plus and minus this") @Nullable
        Double clip,

        @Doc("For pad") @Nullable @Range(min = 1, max = Statistics.MAX_DIMENSIONS)
        Integer width) {
    /** What a step does, with the fields that it takes. */
    public enum TransformOp {
        SELECT("column dims"),
        CONCAT("columns into"),
        RELATIVE("column to dims to_dims"),
        RELATIVE_POSE("column to position rotation format"),
        ROTATION("column dims from to"),
        NORMALIZE("column method dims per_offset clip"),
        PAD("column width");

        private final String fields;

        TransformOp(String fields) {
            this.fields = fields;
        }

        List<String> fields() {
            return List.of(("op " + fields).split(" ", -1));
        }
    }

    /** Which statistics become 0 and 1, or -1 and 1. */
    public enum Normalization {
        MEAN_STD,
        MIN_MAX,
        QUANTILE;

        /** The value that becomes 0. */
        double centre(ColumnSummary fitted, int at) {
            return this == MEAN_STD ? known(fitted.mean(), at) : (high(fitted, at) + low(fitted, at)) / 2;
        }

        /** The distance from the centre that becomes 1. */
        double spread(ColumnSummary fitted, int at) {
            return this == MEAN_STD ? known(fitted.std(), at) : (high(fitted, at) - low(fitted, at)) / 2;
        }

        /** How far the values reach beyond the quantiles, on the side where that is further. */
        static double longerTail(ColumnSummary fitted, int at) {
            return Math.max(
                    MIN_MAX.high(fitted, at) - QUANTILE.high(fitted, at),
                    QUANTILE.low(fitted, at) - MIN_MAX.low(fitted, at));
        }

        private double low(ColumnSummary fitted, int at) {
            return known(this == MIN_MAX ? fitted.min() : fitted.q01(), at);
        }

        private double high(ColumnSummary fitted, int at) {
            return known(this == MIN_MAX ? fitted.max() : fitted.q99(), at);
        }

        private static double known(List<@Nullable Double> values, int at) {
            return Objects.requireNonNullElse(values.get(at), 0.0);
        }
    }
}
