package io.windrow.engine.temporal.tables;

import io.windrow.engine.batch.Effort;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.written.EventList;
import it.unimi.dsi.fastutil.ints.IntComparators;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The rows at the end of a path from the entity, within a window around the anchor time.
 *
 * @param after the window's exclusive start, as an offset from the anchor time, or {@link #UNBOUNDED}
 * @param until the window's inclusive end, likewise
 * @param timedStep the position in the path of the step that the window's start applies to, or -1
 * @param timeColumn a column of the final table that the window applies to instead of a step
 * @param conditions what a row of the final table must meet
 */
public record RowSet(
        String pointer,
        List<LinkSpec.Step> path,
        TableSpec table,
        long after,
        long until,
        int timedStep,
        TableSpec.@Nullable Cell timeColumn,
        List<Condition> conditions,
        boolean isDistinct) {
    public static final long UNBOUNDED = Long.MIN_VALUE;

    public static final int MOST_ROWS = EventList.MOST_ROWS;

    interface Condition {
        boolean holds(IndexedTables data, int row, long time);
    }

    public static WindrowException tooMany(String pointer, String what, String fix) {
        return WindrowException.field(
                ErrorCode.TOO_LARGE,
                pointer,
                "%s gives one sample more than %d %s. %s".formatted(pointer, MOST_ROWS, what, fix));
    }

    /**
     * Visits each row once for each route to it, and returns false if the visitor stopped the walk by returning false.
     * A path of one step is visited in row order, or in reverse if {@code backwards} is set.
     */
    public boolean walk(
            IndexedTables data, Effort effort, int entity, long time, boolean backwards, IntPredicate visitor) {
        Walk walk = new Walk(data, time, backwards, visitor);
        boolean isComplete = walk.visit(0, entity);
        effort.addRows(walk.visited);
        return isComplete;
    }

    public boolean isEmpty(IndexedTables data, int entity, long time) {
        return walk(data, Effort.IGNORED, entity, time, true, row -> false);
    }

    public long count(IndexedTables data, Effort effort, int entity, long time) {
        if (path.size() == 1 && path.get(0).isReverse() && conditions.isEmpty() && timeColumn == null) {
            LinkIndex link = data.index(path.get(0).link());
            return (long) link.end(entity, Ticks.plus(time, until))
                    - (after == UNBOUNDED ? link.start(entity) : link.end(entity, Ticks.plus(time, after)));
        }
        long[] count = {0};
        walk(data, effort, entity, time, false, row -> ++count[0] > 0);
        return count[0];
    }

    /** The first or the last {@code limit} rows, in row order. */
    public int[] ends(IndexedTables data, Effort effort, int entity, long time, int limit, boolean keepsLast) {
        IntHeapPriorityQueue kept = new IntHeapPriorityQueue(keepsLast ? null : IntComparators.OPPOSITE_COMPARATOR);
        walk(data, effort, entity, time, keepsLast, row -> {
            kept.enqueue(row);
            if (kept.size() > limit) {
                kept.dequeueInt();
            }
            if (kept.size() > MOST_ROWS) {
                throw tooMany(pointer, "rows", "Set a limit, or narrow the window.");
            }
            return path.size() > 1 || kept.size() < limit;
        });
        int[] rows = new int[kept.size()];
        for (int i = 0; i < rows.length; i++) {
            rows[keepsLast ? i : rows.length - 1 - i] = kept.dequeueInt();
        }
        return rows;
    }

    /** The latest time in the data that the window applies to, or {@link Long#MIN_VALUE} if there is none. */
    public long endOfData(IndexedTables data) {
        TableSpec.Cell column = timeColumn;
        if (column == null) {
            TableIndex rows = data.index(path.get(timedStep).target());
            return rows.count() == 0 ? Long.MIN_VALUE : rows.time(rows.count() - 1);
        }
        return IntStream.range(0, data.index(table).count())
                .mapToObj(row -> column.at(data, row, Long.MAX_VALUE))
                .filter(Objects::nonNull)
                .mapToLong(value -> column.timeOf(value, data))
                .max()
                .orElse(Long.MIN_VALUE);
    }

    private final class Walk {
        private final IndexedTables data;
        private final long time;
        private final long start;
        private final long end;
        private final boolean backwards;
        private final IntPredicate visitor;
        private final @Nullable RoaringBitmap seen = isDistinct && path.size() > 1 ? new RoaringBitmap() : null;
        private long visited;

        Walk(IndexedTables data, long time, boolean backwards, IntPredicate visitor) {
            this.data = data;
            this.time = time;
            this.start = after == UNBOUNDED ? UNBOUNDED : Ticks.plus(time, after);
            this.end = Ticks.plus(time, until);
            this.backwards = backwards;
            this.visitor = visitor;
        }

        boolean visit(int depth, int row) {
            if (depth == path.size()) {
                visited++;
                return !keeps(row) || visitor.test(row);
            }
            LinkSpec.Step step = path.get(depth);
            LinkIndex link = data.index(step.link());
            boolean hasStart = depth == timedStep && start != UNBOUNDED;
            if (!step.isReverse()) {
                int target = link.target(row);
                long known = target < 0 ? 0 : data.index(step.target()).time(target);
                return target < 0 || known > end || (hasStart && known <= start) || visit(depth + 1, target);
            }
            int first = hasStart ? link.end(row, start) : link.start(row);
            int count = link.end(row, end) - first;
            for (int i = 0; i < count; i++) {
                if (!visit(depth + 1, link.referrer(first + (backwards ? count - 1 - i : i)))) {
                    return false;
                }
            }
            return true;
        }

        private boolean keeps(int row) {
            if (timeColumn != null) {
                Object value = timeColumn.at(data, row, time);
                long own = value == null ? UNBOUNDED : timeColumn.timeOf(value, data);
                if (own <= start || own > end) {
                    return false;
                }
            }
            for (Condition condition : conditions) {
                if (!condition.holds(data, row, time)) {
                    return false;
                }
            }
            return seen == null || seen.checkedAdd(row);
        }
    }
}
