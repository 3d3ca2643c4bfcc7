package io.windrow.engine.transform;

import io.windrow.engine.stats.ColumnSummary;
import io.windrow.engine.transform.TransformSpec.Normalization;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A {@code normalize} step. Its statistics have a value for each of {@code dims}, and with {@code perOffset} for each
 * offset in turn.
 *
 * @param number its place among the normalisations
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Normalizer(int number, Flow input, int[] dims, Normalization method, boolean perOffset, double clip) {

    /** The normalisation of the dimension at this place in {@code dims}. */
    record Scaling(Normalizer step, int place) {
        /** What a curator should know about its statistics, if anything. */
        Optional<String> warning(List<ColumnSummary> fitted) {
            ColumnSummary own = fitted.get(step.number);
            int[] places = IntStream.iterate(place, at -> at < step.statisticsCount(), at -> at + step.dims.length)
                    .toArray();
            ToDoubleFunction<Normalization> widest = method -> Arrays.stream(places)
                    .mapToDouble(at -> method.spread(own, at))
                    .max()
                    .orElse(0);
            double whole = widest.applyAsDouble(Normalization.MIN_MAX);
            if (widest.applyAsDouble(step.method) <= 0) {
                return Optional.of(
                        whole > 0
                                ? "No spread between its quantiles: it moves too rarely, and becomes 0. Normalise it by min and max."
                                : "No spread: it never changes, and becomes 0.");
            }
            double middle = widest.applyAsDouble(Normalization.QUANTILE);
            double longerTail = Arrays.stream(places)
                    .mapToDouble(at -> Normalization.longerTail(own, at))
                    .max()
                    .orElse(0);
            // A spread is half of its range, so this tail is longer than the middle 98% are wide.
            return step.method != Normalization.QUANTILE && middle > 0 && longerTail > 2 * middle
                    ? Optional.of(String.format(
                            Locale.ROOT,
                            "An outlier sets its range, which is %.0f times that of the middle 98%%. Exclude it, or normalise by quantiles.",
                            whole / middle))
                    : Optional.empty();
        }
    }

    int statisticsCount() {
        return dims.length * (perOffset ? input.layout().steps() : 1);
    }

    /** Where a slot's first statistic is. */
    int firstStatistic(int slot) {
        return perOffset ? slot % input.layout().steps() * dims.length : 0;
    }

    Flow output() {
        int width = input.layout().width();
        Layout before = input.layout();
        List<Layout.Dimension> dimensions = new ArrayList<>(before.dimensions());
        IntStream.range(0, dims.length)
                .forEach(i -> dimensions.set(dims[i], dimensions.get(dims[i]).scaledBy(new Scaling(this, i))));
        Layout after = new Layout(
                before.name(), before.offsets(), before.mask(), before.isScalar(), dimensions, before.hasDimMask());
        return new Flow(after, block -> {
            ColumnSummary fitted = block.fitted().get(number);
            double[] centres = new double[statisticsCount()];
            double[] spreads = new double[centres.length];
            Arrays.setAll(centres, at -> method.centre(fitted, at));
            Arrays.setAll(spreads, at -> method.spread(fitted, at));
            double[] all = input.values().apply(block);
            for (int slot = 0; slot < all.length / width; slot++) {
                int first = firstStatistic(slot);
                for (int i = 0; i < dims.length; i++) {
                    int at = slot * width + dims[i];
                    double spread = spreads[first + i];
                    double scaled = spread > 0
                            ? (all[at] - centres[first + i]) / spread
                            : Double.isNaN(all[at]) ? Double.NaN : 0;
                    all[at] = scaled > clip ? clip : scaled < -clip ? -clip : scaled;
                }
            }
            return all;
        });
    }
}
