package io.windrow.engine.transform;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.stats.ColumnSummary;
import io.windrow.engine.value.Digest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What a version keeps of its transforms' fit, in its manifest.
 *
 * @param steps as they were fitted, so that another version can tell whether it may borrow the statistics
 * @param offsets those of each normalised column, for the same purpose
 * @param statistics of each normalisation in turn
 */
public record Fit(List<JsonNode> steps, List<List<Integer>> offsets, List<ColumnSummary> statistics) {
    static Fit of(Chain chain, List<ColumnSummary> statistics) {
        return new Fit(
                List.copyOf(chain.steps),
                chain.normalizers.stream()
                        .map(each -> each.input().layout().offsets())
                        .toList(),
                statistics);
    }

    /** Says why a chain cannot use these statistics. Empty if it can. */
    public Optional<String> mismatchWith(Chain chain) {
        for (int step = 0; step < Math.max(steps.size(), chain.steps.size()); step++) {
            String theirs = describe(steps, step);
            String own = describe(chain.steps, step);
            if (!own.equals(theirs)) {
                return Optional.of("its step %d is %s, and this one's is %s".formatted(step, theirs, own));
            }
        }
        return chain.normalizers.stream()
                .filter(each ->
                        each.perOffset() && !each.input().layout().offsets().equals(offsets.get(each.number())))
                .map(each -> "it has statistics for other offsets of '%s'"
                        .formatted(each.input().layout().name()))
                .findFirst();
    }

    /** A stored step's fields may be in another order, and its numbers spelt otherwise. */
    private static String describe(List<? extends JsonNode> steps, int step) {
        return step < steps.size()
                ? SpecRecords.write(SpecRecords.read(SpecNode.root(steps.get(step)), TransformSpec.class))
                        .toString()
                : "absent";
    }

    /** Adds the statistics. JSON may lose the sign of a zero, so that is left out. */
    public void addTo(Digest digest) {
        statistics.stream()
                .flatMap(each -> Stream.of(each.min(), each.max(), each.mean(), each.std(), each.q01(), each.q99()))
                .flatMap(List::stream)
                .forEach(value -> digest.add(Double.doubleToLongBits(value == null ? Double.NaN : value + 0.0)));
    }
}
