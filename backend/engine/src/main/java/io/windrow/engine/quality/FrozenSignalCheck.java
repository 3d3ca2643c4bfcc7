package io.windrow.engine.quality;

import io.windrow.engine.kind.Group;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a sensor, or one of its dimensions, that repeats a value exactly while other signals move. */
final class FrozenSignalCheck implements Check {
    private static final int WHOLE = -1;
    /** A dimension is judged only if it changes in this share of the rows where the rest moves, which a gripper does not. */
    private static final double LIVELY = 0.9;

    private final Map<Sensor, Observed> sensors = new LinkedHashMap<>();

    private record Sensor(String column, int dimension) {}

    private static final class Observed {
        private final DoubleArrayList stalls = new DoubleArrayList();
        private final DoubleArrayList liveliness = new DoubleArrayList();
        private final Map<Group, Stall> candidates = new LinkedHashMap<>();
    }

    @Override
    public void observe(Episode episode, QualityReport.GroupMeasures measures) {
        for (Signal signal :
                episode.signals().stream().filter(each -> !each.isCommand()).toList()) {
            List<Signal> others = episode.signals().stream()
                    .filter(other -> !other.equals(signal))
                    .toList();
            // A command that is held, such as a velocity, moves the robot without changing.
            IntPredicate elsewhere = row -> others.stream().anyMatch(other -> other.moves(row));
            Stall whole = observe(episode, new Sensor(signal.column(), WHOLE), row -> signal.step(row) == 0, elsewhere);
            measures.put("frozen_rows:" + signal.column(), whole.movingRows());
            for (int i = 0; signal.dimensions() > 1 && i < signal.dimensions(); i++) {
                double[] values = signal.dimension(i);
                observe(episode, new Sensor(signal.column(), i), row -> values[row] == values[row - 1], signal::moves);
            }
        }
    }

    private Stall observe(Episode episode, Sensor sensor, IntPredicate still, IntPredicate restMoves) {
        Observed observed = sensors.computeIfAbsent(sensor, unused -> new Observed());
        Stall stall = Stall.longest(episode.rows(), (start, row) -> still.test(row), restMoves);
        observed.stalls.add(stall.movingRows());
        observed.liveliness.add(IntStream.range(1, episode.rows())
                .filter(restMoves)
                .map(row -> still.test(row) ? 0 : 1)
                .average()
                .orElse(Double.NaN));
        if (stall.movingRows() > 1) {
            observed.candidates.put(episode.group(), stall);
        }
        return stall;
    }

    @Override
    public Stream<Finding> judge(Thresholds thresholds) {
        Map<List<Object>, Finding> findings = new LinkedHashMap<>();
        sensors.forEach((sensor, observed) -> {
            double usual = Check.median(observed.stalls.doubleStream());
            boolean lively = Check.median(observed.liveliness.doubleStream())
                    >= (sensor.dimension() == WHOLE ? LIVELY / 2 : LIVELY);
            observed.candidates.forEach((group, stall) -> {
                if (lively && stall.isUnusual(usual, thresholds)) {
                    String detail = "%s repeats one value through %d rows in which the rest moves."
                            .formatted(
                                    sensor.dimension() == WHOLE ? "It" : "Dimension " + sensor.dimension(),
                                    stall.movingRows());
                    findings.putIfAbsent(
                            List.of(group, sensor.column()),
                            Finding.at(group, "frozen_signal", sensor.column(), stall.rows(), detail));
                }
            });
        });
        return findings.values().stream();
    }
}
