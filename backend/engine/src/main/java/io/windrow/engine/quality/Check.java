package io.windrow.engine.quality;

import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * One quality check. It observes each group in turn and keeps a few numbers about it. It judges all groups at the end,
 * when it knows what is usual.
 */
interface Check {
    void observe(Episode episode, QualityReport.GroupMeasures measures);

    Stream<Finding> judge(Thresholds thresholds);

    /** A quantile of the finite values, or NaN if there are none. */
    static double quantile(DoubleStream values, double level) {
        double[] sorted = values.filter(Double::isFinite).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[(int) Math.round(level * (sorted.length - 1))];
    }

    static double median(DoubleStream values) {
        return quantile(values, 0.5);
    }
}
