package io.windrow.engine.temporal.anchors;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.written.WrittenSpec;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A split of the samples by anchor time, from {@code from} inclusive to {@code until} exclusive. */
public record TimeSplit(String name, long from, long until) {
    public static List<TimeSplit> read(@Nullable List<WrittenSpec.TemporalSplit> written, SpecNode at, Ticks ticks) {
        List<TimeSplit> splits = new ArrayList<>();
        at.forEach(written, (split, item) -> Reading.attempt(() -> splits.add(one(split, item, ticks, splits))));
        return splits;
    }

    private static TimeSplit one(
            WrittenSpec.TemporalSplit written, SpecNode item, Ticks ticks, List<TimeSplit> earlier) {
        TimeSplit split = new TimeSplit(
                written.name(),
                written.from() == null ? Long.MIN_VALUE : ticks.time(written.from(), item.field("from")),
                written.until() == null ? Long.MAX_VALUE : ticks.time(written.until(), item.field("until")));
        if (!item.field("name").isSound()) {
            throw new Reading.Abandoned();
        }
        if (split.from >= split.until) {
            throw Fault.BAD_SPLIT.at(item, "holds no time. Give a from before its until.");
        }
        for (TimeSplit other : earlier) {
            if (other.name.equals(split.name) || (other.from < split.until && split.from < other.until)) {
                throw Fault.BAD_SPLIT.at(
                        item,
                        "shares its name or some times with split '%s'. Keep them apart."
                                .formatted(Wording.brief(other.name)));
            }
        }
        return split;
    }

    /**
     * Whether a sample belongs here. Its forward windows, which reach {@code horizon} ahead, must end within the split.
     *
     * @param horizon how far a sample looks ahead
     */
    boolean holds(long time, long horizon) {
        return from <= time && time < until && Ticks.plus(time, horizon) <= until;
    }
}
