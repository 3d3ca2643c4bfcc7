package io.windrow.engine.batch;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The rows of one response, as read plans. A read plan is a list of {@link OutputColumn}s that say where each value
 * comes from. Rows are planned a range at a time, so they need not all fit in memory.
 */
public interface BatchSource {
    long rows();

    /**
     * The read plan of {@code count} rows from {@code first} on. The same rows always give the same plan, and a count
     * of 0 still gives every column.
     */
    List<OutputColumn> plan(long first, int count);

    /** Plans a stretch of rows. */
    interface Planner {
        List<OutputColumn> plan(long first, int count);
    }

    static BatchSource of(long rows, Planner planner) {
        return new BatchSource() {
            @Override
            public long rows() {
                return rows;
            }

            @Override
            public List<OutputColumn> plan(long first, int count) {
                return planner.plan(first, count);
            }
        };
    }

    /** A source with one row for each of the numbers, such as sample indices or row ids. */
    static BatchSource of(long[] numbers, Function<long[], List<OutputColumn>> planner) {
        return of(
                numbers.length,
                (first, count) -> planner.apply(Arrays.copyOfRange(numbers, (int) first, (int) first + count)));
    }
}
