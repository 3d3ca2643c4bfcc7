package io.windrow.engine.temporal.values;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.value.ValueReader;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One column's fitted statistics, ready to standardise a number or to number a category. */
public final class ColumnFit {
    /** A column with more distinct values than this gets no count for each value. */
    public static final int MOST_VALUES = 100_000;

    private final double mean;
    private final double deviation;
    private final Map<Object, Long> ranks = new HashMap<>();

    /**
     * A column's statistics as they are stored and served. The index digest covers their JSON.
     *
     * @param values each distinct value in ascending order, or null if there are more than {@link #MOST_VALUES}
     */
    public record Statistics(
            long count,
            long nulls,
            JsonNode min,
            JsonNode max,
            @Nullable Double mean,
            @Nullable Double std,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<Frequency> values) {}

    public record Frequency(JsonNode value, long count) {}

    public ColumnFit(Statistics stored, DataType type) {
        mean = finiteOrZero(stored.mean());
        deviation = finiteOrZero(stored.std());
        for (Frequency each : SpecRecords.orEmpty(stored.values())) {
            ranks.put(
                    Scalars.identity(Objects.requireNonNull(ValueReader.fromJson(each.value(), type))),
                    ranks.size() + 1L);
        }
    }

    private static double finiteOrZero(@Nullable Double value) {
        return value != null && Double.isFinite(value) ? value : 0;
    }

    /** Computes a column's statistics. NaN and infinities are left out of the mean and the standard deviation. */
    public static Statistics count(Iterator<Optional<Object>> values, DataType type) {
        Map<Object, long[]> counts = new TreeMap<>(Scalars::compare);
        Aggregate.Tally least = new Aggregate("min", type, type, "").start();
        Aggregate.Tally most = new Aggregate("max", type, type, "").start();
        long count = 0;
        long nulls = 0;
        double finite = 0;
        double mean = 0;
        double squares = 0;
        while (values.hasNext()) {
            Object value = values.next().orElse(null);
            if (value == null) {
                nulls++;
                continue;
            }
            count++;
            least.add(value);
            most.add(value);
            if (counts.size() <= MOST_VALUES) {
                counts.computeIfAbsent(value, unused -> new long[1])[0]++;
            }
            double number = Scalars.isNumber(type) ? Scalars.real(value) : Double.NaN;
            if (Double.isFinite(number)) {
                double shift = number - mean;
                mean += shift / ++finite;
                squares += shift * (number - mean);
            }
        }
        return new Statistics(
                count,
                nulls,
                Scalars.json(least.result(), type),
                Scalars.json(most.result(), type),
                finite == 0 ? null : mean,
                finite == 0 ? null : Math.sqrt(squares / finite),
                counts.size() > MOST_VALUES
                        ? null
                        : counts.entrySet().stream()
                                .map(each -> new Frequency(Scalars.json(each.getKey(), type), each.getValue()[0]))
                                .toList());
    }

    /** If the column was constant, the value is only centred, since the deviation is 0. */
    double standardized(Object value) {
        return (Scalars.real(value) - mean) / (deviation > 0 ? deviation : 1);
    }

    public long rank(Object value) {
        return ranks.getOrDefault(Scalars.identity(value), 0L);
    }
}
