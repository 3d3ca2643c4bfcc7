package io.windrow.engine.browse;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import java.util.stream.LongStream;

/** Evenly spaced rows, by their numbers among a version's rows. */
public record RowRange(long first, int count, long step) {
    /** These rows of a source that has one column. */
    OutputColumn.Stored plan(BatchSource column) {
        if (first < 0 || first >= column.rows() || (column.rows() - 1 - first) / step < count - 1) {
            throw new WindrowException(
                    ErrorCode.NOT_FOUND,
                    "The version has %s, so it lacks some of the %d from row %d on. Ask for rows below that number."
                            .formatted(Wording.count(column.rows(), "row"), count, first));
        }
        return step == 1
                ? (OutputColumn.Stored) column.plan(first, count).get(0)
                : pick(
                        column,
                        LongStream.range(0, count).map(i -> first + i * step).toArray());
    }

    /** Any rows of a source that has one column. */
    static OutputColumn.Stored pick(BatchSource column, long[] rows) {
        OutputColumn.Stored empty = (OutputColumn.Stored) column.plan(0, 0).get(0);
        long[] rowIds = new long[rows.length];
        int[] reads = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            OutputColumn.Stored one =
                    (OutputColumn.Stored) column.plan(rows[i], 1).get(0);
            rowIds[i] = one.rowIds()[0];
            reads[i] = one.readOf(0);
        }
        return new OutputColumn.Stored(empty.name(), empty.reads(), empty.steps(), rowIds, reads);
    }
}
