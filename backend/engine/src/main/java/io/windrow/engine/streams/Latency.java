package io.windrow.engine.streams;

import io.windrow.engine.job.Progress;
import io.windrow.engine.streams.catalog.Span;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.correlation.Covariance;
import org.jspecify.annotations.Nullable;

/**
 * How much later a camera stamps a motion than a signal does. For each latency that it tries, it explains the picture's
 * change as a weighted sum of how far the signal's numbers moved, and it takes the latency that explains the most.
 *
 * @param latencyS null if there is too little motion, or the two do not move together
 * @param confidence the correlation of the two motions at that latency, from 0 to 1
 */
public record Latency(@Nullable Double latencyS, double confidence, MotionPlot plot) {
    private static final long MILLISECOND = 1_000_000;
    private static final int REACH_MS = 1000;
    private static final int COARSE_MS = 10;
    private static final int FEWEST_STEPS_FOR_A_NUMBER = 4;
    private static final int FEWEST_STEPS = 20;
    private static final double LEAST_CONFIDENCE = 0.5;
    private static final int PLOTTED_STEPS = 240;

    /** The two motions over some seconds, each in standard deviations. The signal's is shown without the latency and with it. */
    public record MotionPlot(List<Double> seconds, List<Double> camera, List<Double> before, List<Double> after) {}

    /** The weights of the signal's numbers at one latency, and the share of the picture's change that they explain. */
    private record Fit(long latency, RealVector weights, double explained) {}

    static Latency of(Motions motions, Progress progress) {
        int steps = motions.steps().size();
        boolean changes = motions.steps().stream()
                        .mapToDouble(Motions.FrameStep::change)
                        .distinct()
                        .count()
                > 1;
        if (motions.numbers() == 0
                || !changes
                || steps < FEWEST_STEPS + FEWEST_STEPS_FOR_A_NUMBER * motions.numbers()) {
            return new Latency(null, 0, new MotionPlot(List.of(), List.of(), List.of(), List.of()));
        }
        long coarse = best(motions, 0, REACH_MS, COARSE_MS, progress).latency();
        Fit fit = best(motions, coarse, COARSE_MS, 1, progress);
        // More numbers explain more by chance alone, and this takes that share out.
        double adjusted = 1 - (1 - fit.explained()) * (steps - 1) / (steps - 1 - motions.numbers());
        double confidence = Math.sqrt(Math.max(0, Math.min(1, adjusted)));
        boolean isFound = confidence >= LEAST_CONFIDENCE && Math.abs(coarse) < REACH_MS * MILLISECOND;
        return new Latency(
                isFound ? Double.valueOf((double) fit.latency() / 1e9) : null, confidence, plot(motions, fit));
    }

    /** A motion that repeats fits at several latencies, so one that is further from 0 must fit a little better. */
    private static Fit best(Motions motions, long centre, int reachMs, int stepMs, Progress progress) {
        return IntStream.rangeClosed(-reachMs / stepMs, reachMs / stepMs)
                .mapToObj(step -> {
                    progress.checkCancelled();
                    return fit(motions, centre + (long) step * stepMs * MILLISECOND);
                })
                .max(Comparator.comparingDouble(
                        fit -> fit.explained() - 0.05 * (double) Math.abs(fit.latency() - centre) / 1e9))
                .orElseThrow();
    }

    private static Fit fit(Motions motions, long latency) {
        int numbers = motions.numbers();
        double[][] table = motions.steps().stream()
                .map(step -> DoubleStream.concat(
                                Arrays.stream(motions.travel(step, latency)), DoubleStream.of(step.change()))
                        .toArray())
                .toArray(double[][]::new);
        RealMatrix covariance = new Covariance(MatrixUtils.createRealMatrix(table)).getCovarianceMatrix();
        RealVector withChange = covariance.getColumnVector(numbers).getSubVector(0, numbers);
        // Two joints may move as one, and this solver copes with that.
        RealVector weights = new SingularValueDecomposition(covariance.getSubMatrix(0, numbers - 1, 0, numbers - 1))
                .getSolver()
                .solve(withChange);
        // A picture changes more when things move, so a fit that says the opposite is none.
        double sign = Math.signum(Arrays.stream(table)
                .mapToDouble(row -> weights.dotProduct(MatrixUtils.createRealVector(Arrays.copyOf(row, numbers))))
                .sum());
        double explained = sign * weights.dotProduct(withChange) / covariance.getEntry(numbers, numbers);
        return new Fit(latency, weights, Double.isFinite(explained) ? explained : 0);
    }

    private static MotionPlot plot(Motions motions, Fit fit) {
        Motions.FrameStep first = motions.steps().get(0);
        List<Motions.FrameStep> shown = motions.steps().stream()
                .takeWhile(step -> step.signal().equals(first.signal()))
                .limit(PLOTTED_STEPS)
                .toList();
        LongFunction<List<Double>> signal = latency -> standardised(shown.stream()
                .mapToDouble(
                        step -> fit.weights().dotProduct(MatrixUtils.createRealVector(motions.travel(step, latency)))));
        return new MotionPlot(
                shown.stream()
                        .map(step -> new Span(first.times().last(), step.times().last()).seconds())
                        .toList(),
                standardised(shown.stream().mapToDouble(Motions.FrameStep::change)),
                signal.apply(0),
                signal.apply(fit.latency()));
    }

    private static List<Double> standardised(DoubleStream values) {
        return Arrays.stream(StatUtils.normalize(values.toArray()))
                .map(value -> Double.isFinite(value) ? value : 0)
                .boxed()
                .toList();
    }
}
