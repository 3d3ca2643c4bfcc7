package io.windrow.engine.quality;

import java.util.function.IntPredicate;

/**
 * A run of rows in which a signal or a picture stood still, and the number of those rows in which something else moved.
 */
record Stall(Rows rows, int movingRows) {
    /** Says whether a row is unchanged since the first row of the run. Comparing with the first catches slow motion. */
    interface Still {
        boolean since(int start, int row);
    }

    static Stall longest(int rows, Still still, IntPredicate restMoves) {
        Stall longest = new Stall(new Rows(0, 0), 0);
        int start = 0;
        int moving = 0;
        for (int row = 1; row < rows; row++) {
            if (!still.since(start, row)) {
                start = row;
                moving = 0;
            } else {
                moving += restMoves.test(row) ? 1 : 0;
                if (moving > longest.movingRows || (moving > 0 && start == longest.rows.first())) {
                    longest = new Stall(new Rows(start, row), moving);
                }
            }
        }
        return longest;
    }

    /** Whether the stall reaches the threshold, and is over three times as long as that of the usual group. */
    boolean isUnusual(double usualMovingRows, Thresholds thresholds) {
        return movingRows >= thresholds.get(Thresholds::frozenRows) && movingRows > 3 * usualMovingRows;
    }
}
