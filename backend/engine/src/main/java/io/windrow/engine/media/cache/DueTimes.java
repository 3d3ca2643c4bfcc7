package io.windrow.engine.media.cache;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Records when each frame will be read next by the active runs. Time is counted in frames read, not in seconds. */
final class DueTimes {
    static final long NEVER = Long.MAX_VALUE;

    private final Map<FrameKey, LongArrayList> times = new HashMap<>();

    long next(FrameKey frame) {
        LongArrayList due = times.get(frame);
        return due == null ? NEVER : due.getLong(0);
    }

    void add(FrameKey frame, long time) {
        LongArrayList due = times.computeIfAbsent(frame, unused -> new LongArrayList(2));
        int found = Arrays.binarySearch(due.elements(), 0, due.size(), time);
        due.add(found >= 0 ? found : -found - 1, time);
    }

    /** Removes one due time, and says whether the frame had it. */
    boolean remove(FrameKey frame, long time) {
        LongArrayList due = times.get(frame);
        if (due == null || !due.rem(time)) {
            return false;
        }
        if (due.isEmpty()) {
            times.remove(frame);
        }
        return true;
    }
}
