package io.windrow.engine.batch;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The rows of one response. The writer plans them a stretch at a time, so they need not fit in memory. */
public interface BatchSource {
    long rows();

    /** The plan of some rows. The same rows always give the same plan, and no rows still give every column. */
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

    /** One row for each of some numbers, such as sample indices or row ids. */
    static BatchSource of(long[] numbers, Function<long[], List<OutputColumn>> planner) {
        return of(
                numbers.length,
                (first, count) -> planner.apply(Arrays.copyOfRange(numbers, (int) first, (int) first + count)));
    }
}
