package io.windrow.engine.quality;

import io.windrow.engine.kind.Group;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds timestamps that jump, stand still or run backwards. */
final class TimeCheck implements Check {
    private final String column;
    private final List<Observed> observed = new ArrayList<>();

    private record Step(int row, double seconds) {}

    private record Observed(Group group, double usual, Step shortest, Step longest) {}

    TimeCheck(String column) {
        this.column = column;
    }

    @Override
    public void observe(Episode episode, QualityReport.GroupMeasures measures) {
        double[] time = episode.time();
        List<Step> steps = IntStream.range(1, time.length)
                .mapToObj(row -> new Step(row, time[row] - time[row - 1]))
                .filter(step -> Double.isFinite(step.seconds()))
                .sorted(Comparator.comparingDouble(Step::seconds))
                .toList();
        if (!steps.isEmpty()) {
            Step longest = steps.get(steps.size() - 1);
            observed.add(
                    new Observed(episode.group(), steps.get(steps.size() / 2).seconds(), steps.get(0), longest));
            measures.put("duration", time[time.length - 1] - time[0]);
            measures.put("longest_time_step", longest.seconds());
        }
    }

    @Override
    public Stream<Finding> judge(Thresholds thresholds) {
        double usual = Check.median(observed.stream().mapToDouble(Observed::usual));
        return observed.stream()
                .flatMap(each -> Stream.of(each.shortest(), each.longest())
                        .distinct()
                        .filter(step -> step.seconds() <= 0
                                ? step.equals(each.shortest())
                                : usual > 0 && step.seconds() > thresholds.get(Thresholds::timestampGap) * usual)
                        .map(step -> Finding.at(
                                each.group(),
                                "timestamp_gap",
                                column,
                                new Rows(step.row() - 1, step.row()),
                                "Time %s; the usual step is %s s."
                                        .formatted(describe(step.seconds()), Finding.number(usual)))));
    }

    private static String describe(double seconds) {
        return seconds == 0
                ? "stands still"
                : (seconds < 0 ? "runs back by %s s" : "jumps by %s s").formatted(Finding.number(Math.abs(seconds)));
    }
}
