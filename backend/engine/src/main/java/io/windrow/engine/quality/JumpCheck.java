package io.windrow.engine.quality;

import io.windrow.engine.kind.Group;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.Int2LongAVLTreeMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds a value that jumps far beyond its dimension's usual steps and comes back. A gripper is not reported, because
 * jumps are its usual steps.
 */
final class JumpCheck implements Check {
    private static final int WIDEST_SPIKE = 3;
    private static final int SUDDEN = 10;
    private static final int BUCKETS_PER_OCTAVE = 4;
    /** A jump is ignored if it is below this share of the dimension's usual range. */
    private static final double LEAST_SHARE_OF_TRAVEL = 0.5;
    /** A jump is also ignored if it is below this share of the widest range of any dimension, as in a resting joint. */
    private static final double LEAST_SHARE_OF_WIDEST_TRAVEL = 0.01;

    private final Map<String, List<Dimension>> columns = new LinkedHashMap<>();
    private final List<Group> groups = new ArrayList<>();

    private static final class Dimension {
        private final Int2LongAVLTreeMap stepCounts = new Int2LongAVLTreeMap();
        // Two entries for each group: its largest spike in the middle, and its largest at either end.
        private final FloatArrayList spikes = new FloatArrayList();
        private final IntArrayList rows = new IntArrayList();
        /** Each group's distance between the 5th and 95th percentiles. */
        private final FloatArrayList travels = new FloatArrayList();

        void observe(int group, double[] values, boolean isSensor) {
            spikes.size(2 * group + 2);
            rows.size(2 * group + 2);
            travels.add((float)
                    (Check.quantile(Arrays.stream(values), 0.95) - Check.quantile(Arrays.stream(values), 0.05)));
            for (int row = 1; row < values.length; row++) {
                double out = values[row] - values[row - 1];
                if (out == 0 || !Double.isFinite(out)) {
                    continue;
                }
                stepCounts.addTo((int) Math.ceil(BUCKETS_PER_OCTAVE * Math.log(Math.abs(out)) / Math.log(2)), 1);
                for (int end = row + 1; end < values.length && end <= row + WIDEST_SPIKE; end++) {
                    note(2 * group, row, Math.min(Math.abs(out), Math.signum(out) * (values[end - 1] - values[end])));
                }
            }
            if (isSensor && values.length > 2) {
                int last = values.length - 1;
                noteEnd(group, 0, values[0] - values[1], values[1] - values[2]);
                noteEnd(group, last, values[last] - values[last - 1], values[last - 1] - values[last - 2]);
            }
        }

        /**
         * Notes a stray first or last row, such as a reading left over from the previous episode. There is no step back
         * to see, so the step only has to be sudden.
         */
        private void noteEnd(int group, int row, double step, double nextStep) {
            note(2 * group + 1, row, Math.abs(nextStep) < Math.abs(step) / SUDDEN ? Math.abs(step) : 0);
        }

        private void note(int place, int row, double spike) {
            if (spike > spikes.getFloat(place) && Double.isFinite(spike)) {
                spikes.set(place, (float) spike);
                rows.set(place, row);
            }
        }

        /** The 99th percentile of the steps that are not zero. */
        double usualStep() {
            long left = (long) Math.ceil(0.99 * stepCounts.values().longStream().sum());
            for (var bucket : stepCounts.int2LongEntrySet()) {
                left -= bucket.getLongValue();
                if (left <= 0) {
                    return Math.pow(2, (double) bucket.getIntKey() / BUCKETS_PER_OCTAVE);
                }
            }
            return Double.NaN;
        }
    }

    @Override
    public void observe(Episode episode, QualityReport.GroupMeasures measures) {
        for (Signal signal : episode.signals()) {
            List<Dimension> dimensions = columns.computeIfAbsent(signal.column(), name -> new ArrayList<>());
            for (int i = 0; i < signal.dimensions(); i++) {
                if (i == dimensions.size()) {
                    dimensions.add(new Dimension());
                }
                dimensions.get(i).observe(groups.size(), signal.dimension(i), !signal.isCommand());
            }
            measures.put(
                    "largest_step:" + signal.column(),
                    IntStream.range(0, episode.rows())
                            .mapToDouble(signal::step)
                            .max()
                            .orElse(0));
        }
        groups.add(episode.group());
    }

    @Override
    public Stream<Finding> judge(Thresholds thresholds) {
        List<Finding> findings = new ArrayList<>();
        columns.forEach((column, dimensions) -> {
            Set<List<Integer>> reported = new HashSet<>();
            double[] travels = dimensions.stream()
                    .mapToDouble(each -> Check.median(each.travels.doubleStream()))
                    .toArray();
            double harmless = LEAST_SHARE_OF_WIDEST_TRAVEL
                    * Check.quantile(dimensions.stream().flatMapToDouble(each -> each.travels.doubleStream()), 1);
            for (int i = 0; i < dimensions.size(); i++) {
                Dimension dimension = dimensions.get(i);
                double step = dimension.usualStep();
                double least = Math.max(
                        thresholds.get(Thresholds::signalJump) * step,
                        Math.max(harmless, LEAST_SHARE_OF_TRAVEL * travels[i]));
                for (int place = 0; place < dimension.spikes.size(); place++) {
                    int group = place / 2;
                    int row = dimension.rows.getInt(place);
                    if (dimension.spikes.getFloat(place) > least && reported.add(List.of(group, row))) {
                        String detail =
                                "Dimension %d is %s away from the rows around it; 99%% of its steps are below %s."
                                        .formatted(
                                                i,
                                                Finding.number(
                                                        Math.min(Float.MAX_VALUE, dimension.spikes.getFloat(place))),
                                                Finding.number(step));
                        findings.add(Finding.at(groups.get(group), "signal_jump", column, new Rows(row, row), detail));
                    }
                }
            }
        });
        return findings.stream();
    }
}
