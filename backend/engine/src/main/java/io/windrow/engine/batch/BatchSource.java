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

    /** What computing the planned values has cost so far. */
    default Effort effort() {
        return Effort.IGNORED;
    }

    /** Where the Arrow schema of these columns is remembered. */
    default KnownSchemas schemas() {
        return new KnownSchemas();
    }

    /** Plans a stretch of rows. */
    interface Planner {
        List<OutputColumn> plan(long first, int count);
    }

    static BatchSource of(long rows, Planner planner) {
        return of(rows, Effort.IGNORED, planner);
    }

    /** For a planner whose computed columns count their work into {@code effort}. */
    static BatchSource of(long rows, Effort effort, Planner planner) {
        return of(rows, effort, new KnownSchemas(), planner);
    }

    /** The same, for one of many sources with the same columns. */
    static BatchSource of(long rows, Effort effort, KnownSchemas schemas, Planner planner) {
        return new BatchSource() {
            @Override
            public KnownSchemas schemas() {
                return schemas;
            }

            @Override
            public Effort effort() {
                return effort;
            }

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
