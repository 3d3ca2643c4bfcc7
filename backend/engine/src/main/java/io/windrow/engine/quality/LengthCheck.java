package io.windrow.engine.quality;

import io.windrow.engine.kind.Group;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds groups that are unusually short or long, or in which nothing moves at the start or the end. */
final class LengthCheck implements Check {
    /** A signal is at rest while it stays within this share of its furthest distance from where it rests. */
    private static final double REST = 0.02;

    private static final int FEWEST_IDLE_ROWS = 5;
    private static final int FEWEST_GROUPS = 4;
    /** An outlier is at least this many median absolute deviations away, so widely varying lengths give none. */
    private static final double LEAST_DEVIATION = 3;

    private final List<Group> groups;
    private final List<Observed> observed = new ArrayList<>();

    private record Observed(Group group, int idleHead, int idleTail) {}

    LengthCheck(List<Group> groups) {
        this.groups = groups;
    }

    @Override
    public void observe(Episode episode, QualityReport.GroupMeasures measures) {
        int last = episode.rows() - 1;
        if (episode.whole() && !episode.signals().isEmpty()) {
            Observed ends = new Observed(episode.group(), idle(episode, row -> row), idle(episode, row -> last - row));
            observed.add(ends);
            measures.put("idle_head", ends.idleHead());
            measures.put("idle_tail", ends.idleTail());
        }
    }

    /** How many rows after the first show no motion in any signal. */
    private static int idle(Episode episode, IntUnaryOperator rowAt) {
        int idle = episode.rows() - 1;
        for (Signal signal : episode.signals()) {
            double[] away = IntStream.range(0, episode.rows())
                    .mapToDouble(i -> signal.distance(rowAt.applyAsInt(0), rowAt.applyAsInt(i)))
                    .toArray();
            double rest = REST * Check.quantile(Arrays.stream(away), 1);
            idle = Math.min(
                    idle,
                    (int) Arrays.stream(away)
                                    .takeWhile(distance -> distance <= rest)
                                    .count()
                            - 1);
        }
        return idle;
    }

    @Override
    public Stream<Finding> judge(Thresholds thresholds) {
        double usual = Check.median(groups.stream().mapToDouble(Group::rows));
        double deviation = Check.median(groups.stream().mapToDouble(group -> Math.abs((double) group.rows() - usual)));
        double factor = thresholds.get(Thresholds::lengthFactor);
        Stream<Finding> outliers = groups.stream()
                .filter(group -> groups.size() >= FEWEST_GROUPS
                        && Math.abs((double) group.rows() - usual) > LEAST_DEVIATION * deviation)
                .filter(group -> (double) group.rows() > usual * factor || (double) group.rows() < usual / factor)
                .map(group -> Finding.about(
                        group,
                        "length_outlier",
                        null,
                        "It has %s; the usual group has %d."
                                .formatted(Wording.count(group.rows(), "row"), (long) usual)));
        double least = Math.max(FEWEST_IDLE_ROWS, thresholds.get(Thresholds::idleShare) * usual);
        // A trim names a group's key. If gaps split a group into stretches, trimming one would cut away the others, so
        // none is suggested.
        Map<JsonNode, Long> stretches =
                groups.stream().collect(Collectors.groupingBy(Group::key, Collectors.counting()));
        return Stream.concat(
                outliers,
                observed.stream()
                        .filter(ends -> stretches.getOrDefault(ends.group().key(), 0L) == 1)
                        .filter(ends -> Math.max(ends.idleHead(), ends.idleTail()) > least)
                        .map(ends -> idleEnds(ends, least)));
    }

    private static Finding idleEnds(Observed ends, double least) {
        int head = ends.idleHead() > least ? ends.idleHead() : 0;
        int tail = ends.idleTail() > least ? ends.idleTail() : 0;
        long last = ends.group().rows() - 1 - tail;
        if (head > last) {
            return Finding.about(ends.group(), "idle_ends", null, "Nothing moves in the whole group.");
        }
        String where = Stream.of(
                        head > 0 ? "the first %s".formatted(Wording.count(head, "row")) : "",
                        tail > 0 ? "the last %s".formatted(Wording.count(tail, "row")) : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" and "));
        return Finding.at(ends.group(), "idle_ends", null, new Rows(head, last), "Nothing moves in " + where + ".");
    }
}
