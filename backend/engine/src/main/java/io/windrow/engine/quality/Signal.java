package io.windrow.engine.quality;

import java.util.Arrays;
import java.util.stream.IntStream;

/** One column of real numbers in one group. */
final class Signal {
    /** A row counts as moving if its step is above this share of the group's 75th-percentile step. */
    private static final double MOVING_SHARE = 0.2;

    private final String column;
    private final double[][] values;
    private final double[] steps;
    private final double movingStep;

    /** Takes the values by dimension, then by row. */
    Signal(String column, double[][] values, int rows) {
        this.column = column;
        this.values = values;
        this.steps = IntStream.range(0, rows)
                .mapToDouble(row -> distance(Math.max(0, row - 1), row))
                .toArray();
        this.movingStep = MOVING_SHARE * Check.quantile(Arrays.stream(steps).filter(step -> step > 0), 0.75);
    }

    String column() {
        return column;
    }

    /** A command may hold still or leap where a sensor cannot. */
    boolean isCommand() {
        return column.startsWith("action");
    }

    int dimensions() {
        return values.length;
    }

    double[] dimension(int number) {
        return values[number];
    }

    /** How far the signal moved from the row before. */
    double step(int row) {
        return steps[row];
    }

    boolean moves(int row) {
        return steps[row] > movingStep;
    }

    /** The Euclidean distance between two rows, over the dimensions that are finite in both. */
    double distance(int row, int other) {
        double sum = 0;
        for (double[] dimension : values) {
            double difference = dimension[row] - dimension[other];
            sum += Double.isFinite(difference) ? difference * difference : 0;
        }
        return Math.sqrt(sum);
    }
}
