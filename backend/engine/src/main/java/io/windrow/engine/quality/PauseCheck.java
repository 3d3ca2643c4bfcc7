package io.windrow.engine.quality;

import io.windrow.engine.kind.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds stretches inside a group in which nothing moves. A policy that learns from them learns to stand still. */
final class PauseCheck implements Check {
    /** A signal is at rest while it stays within this share of its furthest distance from where it starts. */
    private static final double REST = 0.01;

    private static final int FEWEST_ROWS = 5;

    private final double leastRows;
    private final List<Pause> pauses = new ArrayList<>();

    private record Pause(Group group, Rows rows) {
        long length() {
            return rows.last() - rows.first() + 1;
        }
    }

    PauseCheck(List<Group> groups, Thresholds thresholds) {
        this.leastRows = Math.max(
                FEWEST_ROWS,
                thresholds.get(Thresholds::idleShare)
                        * Check.median(groups.stream().mapToDouble(Group::rows)));
    }

    @Override
    public void observe(Episode episode, QualityReport.GroupMeasures measures) {
        List<Signal> signals = episode.signals();
        double[] rests = signals.stream()
                .mapToDouble(signal -> REST
                        * Check.quantile(
                                IntStream.range(0, episode.rows()).mapToDouble(row -> signal.distance(0, row)), 1))
                .toArray();
        for (int first = 0, row = 1; episode.whole() && !signals.isEmpty() && row < episode.rows(); row++) {
            boolean moves = false;
            for (int i = 0; i < rests.length; i++) {
                moves |= !(signals.get(i).distance(first, row) <= rests[i]);
            }
            // The pause's last row stays an anchor, since it shows how the motion goes on.
            if (moves && first > 0 && row - first > leastRows) {
                pauses.add(new Pause(episode.group(), new Rows(first, row - 2)));
            }
            first = moves ? row : first;
        }
    }

    @Override
    public Stream<Finding> judge(Thresholds thresholds) {
        return pauses.stream()
                .map(pause -> Finding.at(
                        pause.group(),
                        "idle_stretch",
                        null,
                        pause.rows(),
                        "Nothing moves through %d rows.".formatted(pause.length())));
    }
}
