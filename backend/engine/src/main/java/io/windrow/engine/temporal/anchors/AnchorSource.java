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
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.Types;
import java.util.List;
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

    /** Takes the snapshot of the table that it names, if that was found. */
    static AnchorSource read(
            SpecNode field, @Nullable TableSnapshot snapshot, Ticks ticks, @Nullable TableSpec entity) {
        if (Stream.of("times", "schedule", "table")
                        .filter(way -> field.field(way).isPresent())
                        .count()
                != 1) {
            throw Fault.BAD_TYPE.at(
                    field, "needs one of times, schedule and table, such as {\"times\": [\"2024-01-01\"]}.");
        }
        if (field.field("table").isPresent()) {
            return rows(field, Reading.need(snapshot), entity);
        }
        Reading.only(field, "times", "schedule");
        Set<Long> times = new TreeSet<>(Reading.items(field.field("times"), ticks::time));
        SpecNode schedule = field.field("schedule");
        for (SpecNode stretch : schedule.json().isObject() ? List.of(schedule) : schedule.items()) {
            Reading.attempt(() -> times.addAll(scheduled(stretch, ticks, MOST_TIMES - times.size())));
        }
        return new Times(List.copyOf(times));
    }

    private static List<Long> scheduled(SpecNode stretch, Ticks ticks, int most) {
        Reading.only(stretch, "start", "end", "every");
        Long first = Reading.attempt(() -> ticks.time(stretch.field("start"))).orElse(null);
        Long last = Reading.attempt(() -> ticks.time(stretch.field("end"))).orElse(null);
        long every = ticks.positiveDuration(stretch.field("every"));
        long start = Reading.need(first);
        long end = Reading.need(last);
        if (end < start) {
            throw Fault.BAD_WINDOW.at(
                    stretch.field("end"),
                    "is %s, before the start. Swap them."
                            .formatted(stretch.field("end").json()));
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

    private static Rows rows(SpecNode field, TableSnapshot table, @Nullable TableSpec entity) {
        Reading.only(
                field, "table", "branch", "snapshot", "tag", "where", "entity", "time", "time_unit", "split", "carry");
        Query query = Query.read(field.retaining(TableSpec.REFERENCE), table);
        Column time = Reading.optional(field.field("time"), given -> Reading.timeColumn(given, table));
        EpochUnit unit = Reading.timeUnit(field);
        Column split =
                Reading.optional(field.field("split"), given -> Reading.column(given, table, Types::isText, "text"));
        List<Column> carry = Reading.items(field.field("carry"), item -> Reading.column(item, table)).stream()
                .distinct()
                .toList();
        Column key = Reading.column(
                field.field("entity"),
                table,
                type -> entity == null || KeyFinder.canJoin(type, entity.keyType()),
                "the type of the entity's key");
        return new Rows(query, key, time, unit, split, carry);
    }
}
