package io.windrow.engine.temporal.values;

import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.value.ValueReader;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.paimon.types.DataType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** One column's fitted statistics, ready to standardise a number or to number a category. */
public final class ColumnFit {
    /** A column with more distinct values than this gets no count for each value. */
    public static final int MOST_VALUES = 100_000;

    private final double mean;
    private final double deviation;
    private final Map<Object, Long> ranks = new HashMap<>();

    public ColumnFit(JsonNode stored, DataType type) {
        mean = stored.path("mean").asDouble(0);
        deviation = stored.path("std").asDouble(0);
        stored.path("values")
                .forEach(entry -> ranks.put(
                        Scalars.identity(Objects.requireNonNull(ValueReader.fromJson(entry.path("value"), type))),
                        ranks.size() + 1L));
    }

    /** Computes a column's statistics. NaN and infinities are left out of the mean and the standard deviation. */
    public static ObjectNode count(Iterator<Optional<Object>> values, DataType type) {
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
        ObjectNode json =
                JsonNodeFactory.instance.objectNode().put("count", count).put("nulls", nulls);
        json.set("min", Scalars.json(least.result(), type)).set("max", Scalars.json(most.result(), type));
        json.put("mean", finite == 0 ? null : (Double) mean)
                .put("std", finite == 0 ? null : (Double) Math.sqrt(squares / finite));
        if (counts.size() <= MOST_VALUES) {
            ArrayNode list = json.putArray("values");
            counts.forEach((value, times) ->
                    list.addObject().set("value", Scalars.json(value, type)).put("count", times[0]));
        }
        return json;
    }

    /** If the column was constant, the value is only centred, since the deviation is 0. */
    double standardized(Object value) {
        return (Scalars.real(value) - mean) / (deviation > 0 ? deviation : 1);
    }

    public long rank(Object value) {
        return ranks.getOrDefault(Scalars.identity(value), 0L);
    }
}
