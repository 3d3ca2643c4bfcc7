package io.windrow.engine.temporal.anchors;

import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.tables.KeyFinder;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.temporal.written.TemporalAnchors;
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.Types;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a spec's samples come from. */
public sealed interface AnchorSource {
    int MOST_TIMES = 1_000_000;

    /** A sample for every eligible entity at each of these times, which are in ascending order. */
    record Times(List<Long> times) implements AnchorSource {}

    /** A sample for each row of a table. */
    record Rows(
            Query query,
            Column entity,
            @Nullable Column time,
            EpochUnit unit,
            @Nullable Column split,
            List<Column> carry)
            implements AnchorSource {}

    /**
     * Checks a spec's {@code anchors}.
     *
     * @param snapshot of the anchor table, if there is one and it was found
     * @param entity null if the spec's {@code entity} has a fault
     */
    static AnchorSource read(
            TemporalAnchors written,
            SpecNode at,
            @Nullable TableSnapshot snapshot,
            Ticks ticks,
            @Nullable TableSpec entity) {
        if (Stream.of(written.times(), written.schedule(), written.table())
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            throw Fault.BAD_TYPE.instead(
                    at, "needs one of times, schedule and table, such as {\"times\": [\"2024-01-01\"]}.");
        }
        if (written.table() != null) {
            return rows(written, at, Reading.need(snapshot), entity);
        }
        Reading.only(at, "times", "schedule");
        Set<Long> times = new TreeSet<>(Reading.items(written.times(), at.field("times"), ticks::time));
        at.field("schedule")
                .forEach(
                        written.schedule(),
                        (stretch, place) -> Reading.attempt(
                                () -> times.addAll(scheduled(stretch, place, ticks, MOST_TIMES - times.size()))));
        return new Times(List.copyOf(times));
    }

    private static List<Long> scheduled(
            TemporalAnchors.AnchorSchedule written, SpecNode stretch, Ticks ticks, int most) {
        Long first = Reading.optional(written.start(), stretch.field("start"), ticks::time);
        Long last = Reading.optional(written.end(), stretch.field("end"), ticks::time);
        long every = ticks.positiveDuration(written.every(), stretch.field("every"));
        long start = Reading.need(first);
        long end = Reading.need(last);
        if (end < start) {
            throw Fault.BAD_WINDOW.at(
                    stretch.field("end"), "is %s, before the start. Swap them.".formatted(written.end()));
        }
        long steps = Long.divideUnsigned(end - start, every);
        if (steps < 0 || steps >= most) {
            throw Fault.UNSUPPORTED.at(
                    stretch.field("every"), "gives more than %d times. Lengthen it.".formatted(MOST_TIMES));
        }
        return LongStream.rangeClosed(0, steps)
                .mapToObj(step -> start + step * every)
                .toList();
    }

    private static Rows rows(TemporalAnchors written, SpecNode at, TableSnapshot table, @Nullable TableSpec entity) {
        Query query = Query.check(written.query(), at, table);
        Column time = Reading.optional(
                written.time(), at.field("time"), (name, place) -> Reading.timeColumn(name, place, table));
        EpochUnit unit = Reading.timeUnit(written.timeUnit(), at.field("time_unit"));
        Column split = Reading.optional(
                written.split(),
                at.field("split"),
                (name, place) -> Reading.column(name, place, table, Types::isText, "text"));
        List<Column> carry =
                Reading.items(written.carry(), at.field("carry"), (name, place) -> Reading.column(name, place, table))
                        .stream()
                        .distinct()
                        .toList();
        Column key = Reading.column(
                Reading.required(written.entity(), at.field("entity")),
                at.field("entity"),
                table,
                type -> entity == null || KeyFinder.canJoin(type, entity.keyType()),
                "the type of the entity's key");
        return new Rows(query, key, time, unit, split, carry);
    }
}
