package io.windrow.engine.windows;

import io.windrow.engine.curation.Curation;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.kind.Curator;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.value.Period;
import io.windrow.engine.value.Periods;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Lets the workbench review a windows dataset. With {@code freq}, a spec's edits name times, and a review counts periods. */
final class WindowsCurator implements Curator<WindowsSpec> {
    @Override
    public Record unedited(WindowsSpec spec) {
        Map<String, WindowsSpec.ImageSettings> cameras = new LinkedHashMap<>();
        SpecRecords.orEmpty(spec.images())
                .keySet()
                .forEach(camera -> cameras.put(camera, WindowsSpec.ImageSettings.NONE));
        return rowsOf(spec, null, SpecRecords.unlessEmpty(cameras), null);
    }

    @Override
    public Record uneditedAsServed(WindowsSpec spec, boolean withExclusions) {
        Curation edits = spec.curation();
        return rowsOf(
                spec,
                spec.columns(),
                spec.images(),
                edits == null
                        ? null
                        : new Curation(withExclusions ? edits.exclude() : null, null, null, edits.columns(), null));
    }

    @Override
    public JsonNode forCounting(WindowsSpec spec) {
        return SpecRecords.write(spec).without(List.of("transforms", "statistics_from"));
    }

    /** Keeps the fields that say which rows there are. Edits name a key, so a key's rows stay together across gaps. */
    private static WindowsSpec rowsOf(
            WindowsSpec spec,
            @Nullable List<String> columns,
            @Nullable Map<String, WindowsSpec.ImageSettings> images,
            @Nullable Curation curation) {
        Gaps gaps = spec.gaps() == null || spec.gaps() == Gaps.ERROR ? null : Gaps.IGNORE;
        return new WindowsSpec(
                spec.query(),
                spec.align() == null ? null : spec.align().holding(),
                spec.groupKey(),
                spec.orderKey(),
                spec.freq(),
                spec.timezone(),
                spec.timeUnit(),
                gaps,
                columns,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                images,
                curation,
                null,
                null,
                null,
                null);
    }

    @Override
    public UnaryOperator<JsonNode> boundsAsWritten(WindowsSpec spec) {
        Period period = spec.freq() == null ? null : Period.parse(spec.freq());
        return bound -> {
            try {
                return period != null && bound.canConvertToLong()
                        ? JsonNodeFactory.instance.stringNode(period.spell(bound.longValue()))
                        : bound;
            } catch (ArithmeticException | DateTimeException e) {
                throw new WindrowException(
                        ErrorCode.INVALID_REQUEST,
                        "%s is the number of no period of %s. Count from a group's _first.".formatted(bound, period),
                        e);
            }
        };
    }

    @Override
    public UnaryOperator<JsonNode> boundsAsNumbers(WindowsSpec normalForm) {
        Period period = normalForm.freq() == null ? null : Period.parse(normalForm.freq());
        if (period == null) {
            return UnaryOperator.identity();
        }
        Periods periods = new Periods(
                period, ZoneId.of(Objects.requireNonNullElse(normalForm.timezone(), "Z")), normalForm.timeUnit());
        return bound -> {
            Long number = periods.numberOf(bound);
            return number == null ? bound : JsonNodeFactory.instance.numberNode(number);
        };
    }
}
