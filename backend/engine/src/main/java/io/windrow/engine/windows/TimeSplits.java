package io.windrow.engine.windows;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.spec.SplitsSpec;
import io.windrow.engine.value.Wording;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits by ranges of order values.
 *
 * @param ranges by name
 * @param kept the only split that the version has, or null for all
 */
record TimeSplits(SortedMap<String, Range> ranges, @Nullable String kept) {
    /** Order values, both included. An open end is the least or the greatest of all. */
    record Range(long first, long last) {}

    static TimeSplits check(SplitsSpec written, @Nullable String kept, SpecNode spec, OrderKey order) {
        SpecNode splits = spec.field("splits");
        Stream.of("seed", "fractions")
                .map(splits::field)
                .filter(SpecNode::isPresent)
                .forEach(field -> field.reject("is given beside ranges. Split by groups or by time, not both."));
        SortedMap<String, Range> ranges = new TreeMap<>();
        SpecRecords.orEmpty(written.ranges()).forEach((name, range) -> {
            SpecNode at = splits.field("ranges").field(name);
            long first = Objects.requireNonNullElse(order.read(range.from(), at.field("from")), Long.MIN_VALUE);
            Long until = order.read(range.until(), at.field("until"));
            if (until != null && first >= until) {
                at.field("until").expected("a value in a later period than from");
            }
            ranges.put(name, new Range(first, until == null ? Long.MAX_VALUE : until - 1));
        });
        if (ranges.isEmpty()) {
            splits.field("ranges").expected("at least one split, such as {\"train\": {\"until\": 100}}");
        }
        if (kept != null && !ranges.containsKey(kept)) {
            spec.field("split").expected("one of " + Wording.names(ranges.keySet()));
        }
        return new TimeSplits(ranges, kept);
    }

    SplitsSpec normalForm(OrderKey order) {
        Map<String, SplitsSpec.SplitRange> written = new LinkedHashMap<>();
        ranges.forEach((name, range) -> written.put(
                name,
                new SplitsSpec.SplitRange(
                        range.first() == Long.MIN_VALUE ? null : order.spell(range.first()),
                        range.last() == Long.MAX_VALUE ? null : order.spell(range.last() + 1))));
        return new SplitsSpec(null, null, written);
    }
}
