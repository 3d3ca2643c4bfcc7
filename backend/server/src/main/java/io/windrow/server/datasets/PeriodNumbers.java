package io.windrow.server.datasets;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Period;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** With {@code freq}, a definition's edits name times. Reviews count periods instead, as a group's first order value does. */
public final class PeriodNumbers {
    private PeriodNumbers() {}

    public static JsonNode fromTimes(JsonNode curation, JsonNode spec) {
        ObjectNode numbered = JsonNodeFactory.instance.objectNode();
        curation.forEachEntry((sort, edits) -> edits.forEach(
                edit -> numbered.withArrayProperty(sort).add(converted(edit, spec, PeriodNumbers::numberOf))));
        return numbered;
    }

    private static JsonNode numberOf(Period period, JsonNode bound) {
        LocalDateTime time = Period.startOf(bound.asString("").strip());
        return time == null ? bound : JsonNodeFactory.instance.numberNode(period.numberOf(time));
    }

    static JsonNode toTimes(JsonNode edit, JsonNode spec) {
        return converted(edit, spec, (period, bound) -> {
            try {
                return bound.canConvertToLong()
                        ? JsonNodeFactory.instance.stringNode(period.spell(bound.longValue()))
                        : bound;
            } catch (ArithmeticException | DateTimeException e) {
                throw new WindrowException(
                        ErrorCode.INVALID_REQUEST,
                        "%s is the number of no period of %s. Count from a group's _first.".formatted(bound, period),
                        e);
            }
        });
    }

    private static JsonNode converted(JsonNode edit, JsonNode spec, BiFunction<Period, JsonNode, JsonNode> convert) {
        Period period = Period.parse(spec.path("freq").asString(""));
        if (period == null || !(edit.deepCopy() instanceof ObjectNode copy)) {
            return edit;
        }
        Stream.of("first", "last")
                .filter(copy::hasNonNull)
                .forEach(bound -> copy.set(bound, convert.apply(period, copy.get(bound))));
        return copy;
    }
}
