package io.windrow.engine.quality;

import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds values that are not finite, and dimensions that never change. */
final class ValueCheck implements Check {
    private final List<Finding> findings = new ArrayList<>();
    private final Map<String, List<DoubleSummaryStatistics>> ranges = new LinkedHashMap<>();

    @Override
    public void observe(Episode episode, QualityReport.GroupMeasures measures) {
        for (Signal signal : episode.signals()) {
            List<DoubleSummaryStatistics> range = ranges.computeIfAbsent(signal.column(), name -> new ArrayList<>());
            Stream.generate(DoubleSummaryStatistics::new)
                    .limit(Math.max(0, signal.dimensions() - range.size()))
                    .toList()
                    .forEach(range::add);
            BitSet broken = new BitSet();
            for (int dimension = 0; dimension < signal.dimensions(); dimension++) {
                double[] values = signal.dimension(dimension);
                Arrays.stream(values).filter(Double::isFinite).forEach(range.get(dimension));
                IntStream.range(0, values.length)
                        .filter(row -> !Double.isFinite(values[row]))
                        .forEach(broken::set);
            }
            report(episode, signal.column(), broken);
        }
        BitSet timeless = new BitSet();
        IntStream.range(0, episode.time().length)
                .filter(row -> !Double.isFinite(episode.time()[row]))
                .forEach(timeless::set);
        report(episode, Episodes.TIME, timeless);
    }

    private void report(Episode episode, String column, BitSet broken) {
        if (!broken.isEmpty()) {
            findings.add(Finding.at(
                    episode.group(),
                    "not_finite",
                    column,
                    new Rows(broken.nextSetBit(0), broken.length() - 1L),
                    "Rows with NaN, infinity or a missing number: %d.".formatted(broken.cardinality())));
        }
    }

    @Override
    public Stream<Finding> judge(Thresholds thresholds) {
        List<Finding> all = new ArrayList<>(findings);
        ranges.forEach((column, range) -> {
            List<String> constant = IntStream.range(0, range.size())
                    .filter(i -> range.get(i).getCount() > 1
                            && range.get(i).getMin() == range.get(i).getMax())
                    .mapToObj(Integer::toString)
                    .toList();
            if (!constant.isEmpty()) {
                String detail = "These dimensions never change, so normalising by their spread divides by zero: %s."
                        .formatted(Wording.names(constant));
                all.add(new Finding(null, "constant_dimension", column, null, null, detail));
            }
        });
        return all.stream();
    }
}
