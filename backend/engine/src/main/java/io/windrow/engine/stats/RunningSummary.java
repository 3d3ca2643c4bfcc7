package io.windrow.engine.stats;

import io.windrow.engine.job.Progress;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.util.SplittableRandom;

/** The statistics of rows that come one at a time. Closing it frees its scratch file. */
public final class RunningSummary implements Closeable {
    private final NumberTally tally;
    private final int dimensions;
    private final double keptShare;
    private final SplittableRandom random = new SplittableRandom(0);

    RunningSummary(NumberTally tally, int dimensions, double keptShare) {
        this.tally = tally;
        this.dimensions = dimensions;
        this.keptShare = keptShare;
    }

    /**
     * Adds a row. If it has more values than there are dimensions, it is a matrix, and is measured along its last axis.
     */
    public void add(DoubleArrayList row) throws IOException {
        boolean keep = random.nextDouble() < keptShare;
        for (int i = 0; i < row.size(); i++) {
            tally.add(i % dimensions, row.getDouble(i), keep);
        }
        tally.endRow();
    }

    /** Adds a row that has only the dimensions from {@code first} on. */
    public void add(int first, double[] row) throws IOException {
        boolean keep = random.nextDouble() < keptShare;
        for (int i = 0; i < row.length; i++) {
            tally.add(first + i, row[i], keep);
        }
        tally.endRow();
    }

    /** The same as {@link #summary}, with an entry also for each dimension that got no value. */
    public ColumnSummary summaryOfAll(Progress progress) throws IOException {
        tally.add(dimensions - 1, Double.NaN, false);
        return tally.summary(progress);
    }

    public ColumnSummary summary(Progress progress) throws IOException {
        return tally.summary(progress);
    }

    @Override
    public void close() throws IOException {
        tally.close();
    }
}
