package io.windrow.engine.windows;

import io.windrow.engine.value.Searches;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The query's groups as windows see them, and the order value at each position. A group is one of the index's unbroken
 * stretches, or all that have its key when gaps are ignored.
 */
final class QueryGroups {
    private final GroupIndex index;
    /** For each group, the number of its first stretch. One more entry at the end holds the number of stretches. */
    private final int[] firstStretches;
    /** For each stretch, how many rows come before it. One more entry at the end holds the number of rows. */
    private final long[] firstRows;

    QueryGroups(GroupIndex index, Gaps gaps) {
        int stretches = index.groups();
        this.index = index;
        this.firstStretches = IntStream.rangeClosed(0, stretches)
                .filter(stretch -> gaps != Gaps.IGNORE
                        || stretch == 0
                        || stretch == stretches
                        || !Arrays.equals(index.key(stretch), index.key(stretch - 1)))
                .toArray();
        this.firstRows = new long[stretches + 1];
        for (int stretch = 0; stretch < stretches; stretch++) {
            firstRows[stretch + 1] = firstRows[stretch] + index.length(stretch);
        }
    }

    GroupIndex index() {
        return index;
    }

    int count() {
        return firstStretches.length - 1;
    }

    byte[] key(int group) {
        return index.key(firstStretches[group]);
    }

    long length(int group) {
        return firstRows[firstStretches[group + 1]] - firstRows[firstStretches[group]];
    }

    long rowId(int group, long position) {
        int stretch = stretchAt(group, position);
        return index.rowId(stretch, position - start(group, stretch));
    }

    boolean areConsecutive(int group, long first, long last) {
        int stretch = stretchAt(group, last);
        long start = start(group, stretch);
        return start <= first && index.areConsecutive(stretch, first - start, last - start);
    }

    long order(int group, long position) {
        int stretch = stretchAt(group, position);
        return index.firstOrder(stretch) + position - start(group, stretch);
    }

    /** How many of a group's rows have an order value up to this one. */
    long rowsUpTo(int group, long order) {
        int stretch = lastFrom(firstStretches[group], firstStretches[group + 1], order);
        if (stretch < firstStretches[group]) {
            return 0;
        }
        long last = index.firstOrder(stretch) + index.length(stretch) - 1;
        return start(group, stretch) + Math.min(order, last) - index.firstOrder(stretch) + 1;
    }

    long rowsBefore(int group, long order) {
        return order == Long.MIN_VALUE ? 0 : rowsUpTo(group, order - 1);
    }

    /** The positions that follow a gap, above one position and below another. */
    LongStream afterGaps(int group, long above, long below) {
        return IntStream.rangeClosed(stretchAt(group, above) + 1, stretchAt(group, below - 1))
                .mapToLong(stretch -> start(group, stretch));
    }

    /** The groups that have a key: none, one, or with {@link Gaps#SPLIT} several. */
    int[] withKey(byte[] key) {
        return IntStream.range(groupOf(index.countBelow(key, false)), groupOf(index.countBelow(key, true)))
                .toArray();
    }

    /** The group of one of the query's rows. */
    int holding(byte[] key, long order) {
        return groupOf(lastFrom(index.countBelow(key, false), index.countBelow(key, true), order));
    }

    private int groupOf(int stretch) {
        return Searches.lastAtMost(firstStretches.length, group -> firstStretches[group], stretch);
    }

    /** Among some stretches of one key, the last that starts at or before an order value. */
    private int lastFrom(int first, int end, long order) {
        return first + Searches.lastAtMost(end - first, each -> index.firstOrder(first + each), order);
    }

    private int stretchAt(int group, long position) {
        int first = firstStretches[group];
        int count = firstStretches[group + 1] - first;
        return count == 1
                ? first
                : first + Searches.lastAtMost(count, each -> firstRows[first + each], firstRows[first] + position);
    }

    /** A stretch's first position in its group. */
    private long start(int group, int stretch) {
        return firstRows[stretch] - firstRows[firstStretches[group]];
    }
}
