package io.windrow.engine.quality;

import java.util.function.IntPredicate;

/** The stretch of rows for which something stood still during the most motion elsewhere. */
record Stall(Rows rows, int movingRows) {
    /** Whether a row shows what an earlier one did. Slow motion adds up, so that is the first of the stretch. */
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

    /** Long in itself, and far longer than in the usual group. */
    boolean isUnusual(double usualMovingRows, Thresholds thresholds) {
        return movingRows >= thresholds.get(Thresholds::frozenRows) && movingRows > 3 * usualMovingRows;
    }
}
