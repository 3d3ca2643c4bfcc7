package io.windrow.engine.streams.align;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Computes an alignment's values row by row. It keeps the current episode's tracks at hand, and one thread uses it. */
final class RowReader {
    private final Timetable timetable;
    private final Tracks tracks;
    private final IdentityHashMap<Feed, Track> open = new IdentityHashMap<>();
    private Timetable.Take take;
    private @Nullable IntToLongFunction ticks;
    private int frame;
    private @Nullable Long tick;

    RowReader(Timetable timetable, Tracks tracks) {
        this.timetable = timetable;
        this.tracks = tracks;
        this.take = timetable.holding(0);
    }

    RowReader at(long row) {
        if (row < take.firstRow() || row >= take.firstRow() + take.rows()) {
            take = timetable.holding(row);
            ticks = null;
            open.clear();
        }
        frame = (int) (row - take.firstRow());
        tick = null;
        return this;
    }

    Timetable.Take take() {
        return take;
    }

    long frame() {
        return frame;
    }

    /** The seconds from the episode's first tick. */
    double timestamp() {
        return (double) (tick() - take.span().first()) / 1e9;
    }

    private long tick() {
        if (tick == null) {
            ticks = ticks == null ? timetable.ticks(take) : ticks;
            tick = ticks.applyAsLong(frame);
        }
        return tick;
    }

    Picked pick(Feed feed) {
        return Picked.at(tick(), open.computeIfAbsent(feed, unused -> tracks.of(feed, take.recording())), feed.pick());
    }

    byte[] value(Feed feed) {
        Picked picked = pick(feed);
        return picked.track().value(picked.earlier());
    }

    /** The numbers of some sources, end to end. */
    double[] numbers(List<Feed> feeds) {
        DoubleArrayList numbers = new DoubleArrayList();
        for (Feed feed : feeds) {
            Picked picked = pick(feed);
            if (feed.pick() == StreamSource.Pick.SLERP) {
                numbers.addElements(numbers.size(), picked.rotation());
            } else {
                for (int position = 0; position < feed.labels().size(); position++) {
                    numbers.add(picked.number(position));
                }
            }
        }
        return numbers.toDoubleArray();
    }

    /** The age of the oldest message that some sources use, in nanoseconds. That of a latched one counts as 0. */
    long age(List<Feed> feeds) {
        long age = 0;
        for (Feed feed : feeds) {
            age = feed.isLatched() ? age : Math.max(age, pick(feed).age());
        }
        return age;
    }
}
