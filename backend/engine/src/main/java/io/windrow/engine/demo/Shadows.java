package io.windrow.engine.demo;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** A shadow map: how far the lamp's light reaches, over the part of the table where things stand. */
final class Shadows {
    static final Vector TO_LAMP = new Vector(0.35, -0.5, 0.95).unit();

    private static final Vector CENTRE = new Vector(0.14, 0.03, 0.12);
    private static final Pose LAMP = Pose.looking(CENTRE.plus(TO_LAMP), CENTRE, Vector.X);
    private static final int CELLS = 320;
    private static final double CELL_METRES = 0.0028;
    /** A surface must not shade itself. */
    private static final double SLACK_METRES = 0.009;

    private final float[] depths = new float[CELLS * CELLS];
    /** Most of the table has nothing near it, and is lit without a closer look. */
    private final boolean[] nearShadow = new boolean[CELLS * CELLS];

    Shadows(List<Solid> solids) {
        Arrays.fill(depths, Float.POSITIVE_INFINITY);
        solids.forEach(this::cast);
    }

    /** From 0 in full shadow to 1 in full light, with a soft edge. */
    double light(double x, double y, double z) {
        Vector seen = LAMP.localPoint(new Vector(x, y, z));
        double column = cell(seen.x());
        double row = cell(seen.y());
        if (column < 1 || row < 1 || column >= CELLS - 2 || row >= CELLS - 2) {
            return 1;
        }
        int first = ((int) row - 1) * CELLS + (int) column - 1;
        if (!nearShadow[first]) {
            return 1;
        }
        double across = column - (int) column;
        double down = row - (int) row;
        float depth = (float) (seen.z() - SLACK_METRES);
        return ((1 - down) * lit(first, across, depth)
                        + lit(first + CELLS, across, depth)
                        + lit(first + 2 * CELLS, across, depth)
                        + down * lit(first + 3 * CELLS, across, depth))
                / 9;
    }

    private double lit(int first, double across, float depth) {
        return (depths[first] > depth ? 1 - across : 0)
                + (depths[first + 1] > depth ? 1 : 0)
                + (depths[first + 2] > depth ? 1 : 0)
                + (depths[first + 3] > depth ? across : 0);
    }

    private void cast(Solid solid) {
        List<Vector> corners = solid.corners().stream().map(LAMP::localPoint).toList();
        DoubleSummaryStatistics columns =
                corners.stream().mapToDouble(corner -> cell(corner.x())).summaryStatistics();
        DoubleSummaryStatistics rows =
                corners.stream().mapToDouble(corner -> cell(corner.y())).summaryStatistics();
        Pose lamp = LAMP.within(solid.pose());
        Vector step = lamp.z();
        for (int row = Math.max(0, (int) rows.getMin()); row < Math.min(CELLS, rows.getMax()); row++) {
            for (int column = Math.max(0, (int) columns.getMin());
                    column < Math.min(CELLS, columns.getMax());
                    column++) {
                Vector start = lamp.point(metres(column), metres(row), 0);
                float depth = (float) solid.entry(start.x(), start.y(), start.z(), step.x(), step.y(), step.z());
                if (depth < depths[row * CELLS + column]) {
                    depths[row * CELLS + column] = depth;
                    markNear(column, row);
                }
            }
        }
    }

    /** Marks the first cell of each lookup that covers this one. */
    private void markNear(int column, int row) {
        for (int above = Math.max(0, row - 3); above <= row; above++) {
            Arrays.fill(nearShadow, above * CELLS + Math.max(0, column - 3), above * CELLS + column + 1, true);
        }
    }

    private static double cell(double metres) {
        return metres * (1 / CELL_METRES) + CELLS / 2.0;
    }

    private static double metres(int cell) {
        return (cell - CELLS / 2.0) * CELL_METRES;
    }
}
