package io.windrow.engine.quality;

import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Looks at each group as it passes, keeps a few numbers about it, and judges them all at the end, when it
 * knows what is usual.
 */
interface Check {
    void observe(Episode episode, QualityReport.GroupMeasures measures);

    Stream<Finding> judge(Thresholds thresholds);

    /** NaN if there are none. */
    static double quantile(DoubleStream values, double level) {
        double[] sorted = values.filter(Double::isFinite).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[(int) Math.round(level * (sorted.length - 1))];
    }

    static double median(DoubleStream values) {
        return quantile(values, 0.5);
    }
}
