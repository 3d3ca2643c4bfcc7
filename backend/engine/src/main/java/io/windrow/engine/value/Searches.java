package io.windrow.engine.value;

import java.util.function.IntToLongFunction;

/** Binary search. */
public final class Searches {
    private Searches() {}

    /** The last position whose value is at most {@code target}, or -1. The values must be sorted in rising order. */
    public static int lastAtMost(int count, IntToLongFunction valueAt, long target) {
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (valueAt.applyAsLong(middle) <= target) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }
}
