package io.windrow.engine.temporal.anchors;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.List;

/** A split of the samples by anchor time, from {@code from} inclusive to {@code until} exclusive. */
public record TimeSplit(String name, long from, long until) {
    public static List<TimeSplit> read(SpecNode list, Ticks ticks) {
        List<TimeSplit> splits = new ArrayList<>();
        for (SpecNode item : list.items()) {
            Reading.attempt(() -> splits.add(one(item, ticks, splits)));
        }
        return splits;
    }

    private static TimeSplit one(SpecNode item, Ticks ticks, List<TimeSplit> earlier) {
        Reading.only(item, "name", "from", "until");
        TimeSplit split = new TimeSplit(
                Reading.need(item.field("name").text()),
                item.field("from").isPresent() ? ticks.time(item.field("from")) : Long.MIN_VALUE,
                item.field("until").isPresent() ? ticks.time(item.field("until")) : Long.MAX_VALUE);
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
