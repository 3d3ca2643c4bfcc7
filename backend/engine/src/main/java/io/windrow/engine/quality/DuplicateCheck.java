package io.windrow.engine.quality;

import io.windrow.engine.kind.Group;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds groups whose signals are nearly the same as an earlier group's. */
final class DuplicateCheck implements Check {
    private static final int MOMENTS = 32;
    private static final int SKETCH = 32;
    /** The most groups that one is compared with. It limits the time when very many have similar sketches. */
    private static final int MOST_NEIGHBOURS = 512;

    private final List<Observed> observed = new ArrayList<>();

    /**
     * A group with a sketch of each signal. A sketch is a random projection of the signal at evenly spaced moments, so
     * similar signals have similar sketches.
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Observed(int number, Group group, float[][] sketches, double[] variations) {
        double place() {
            return Arrays.stream(sketches).mapToDouble(sketch -> sketch[0]).sum();
        }
    }

    @Override
    public void observe(Episode episode, QualityReport.GroupMeasures measures) {
        double[] variations = episode.signals().stream()
                .mapToDouble(DuplicateCheck::variation)
                .toArray();
        if (episode.whole()
                && episode.rows() >= MOMENTS / 4
                && Arrays.stream(variations).anyMatch(variation -> variation > 0)) {
            float[][] sketches =
                    episode.signals().stream().map(DuplicateCheck::sketch).toArray(float[][]::new);
            observed.add(new Observed(observed.size(), episode.group(), sketches, variations));
        }
    }

    private static double[] moments(double[] values) {
        return IntStream.range(0, MOMENTS)
                .mapToDouble(moment -> values[(int) ((values.length - 1L) * moment / (MOMENTS - 1))])
                .map(value -> Double.isFinite(value) ? value : 0)
                .toArray();
    }

    private static float[] sketch(Signal signal) {
        SplittableRandom signs = new SplittableRandom(0);
        double[] sums = new double[SKETCH];
        for (int dimension = 0; dimension < signal.dimensions(); dimension++) {
            for (double value : moments(signal.dimension(dimension))) {
                int bits = signs.nextInt();
                Arrays.setAll(sums, i -> sums[i] + ((bits >>> i & 1) == 0 ? value : -value));
            }
        }
        float[] sketch = new float[SKETCH];
        IntStream.range(0, SKETCH).forEach(i -> sketch[i] = (float) (sums[i] / Math.sqrt(SKETCH)));
        return sketch;
    }

    /** The distance of the signal from its own mean, at the same moments. */
    private static double variation(Signal signal) {
        double sum = 0;
        for (int dimension = 0; dimension < signal.dimensions(); dimension++) {
            double[] values = moments(signal.dimension(dimension));
            double mean = Arrays.stream(values).average().orElse(0);
            sum += Arrays.stream(values).map(value -> Math.pow(value - mean, 2)).sum();
        }
        return Math.sqrt(sum);
    }

    @Override
    public Stream<Finding> judge(Thresholds thresholds) {
        double share = thresholds.get(Thresholds::duplicateDistance);
        List<Observed> sorted = observed.stream()
                .sorted(Comparator.comparingDouble(Observed::place))
                .toList();
        Map<Integer, Observed> originals = new TreeMap<>();
        for (int i = 0; i < sorted.size(); i++) {
            Observed one = sorted.get(i);
            double reach = one.place() + share * Arrays.stream(one.variations()).sum();
            for (Observed other : sorted.subList(i + 1, Math.min(sorted.size(), i + 1 + MOST_NEIGHBOURS))) {
                if (other.place() > reach) {
                    break;
                }
                if (alike(one, other, share)) {
                    originals.merge(
                            Math.max(one.number(), other.number()),
                            one.number() < other.number() ? one : other,
                            (a, b) -> a.number() < b.number() ? a : b);
                }
            }
        }
        return originals.entrySet().stream()
                .map(copy -> Finding.about(
                        observed.get(copy.getKey()).group(),
                        "duplicate",
                        null,
                        "Its signals are nearly those of group %s."
                                .formatted(copy.getValue().group().key())));
    }

    private static boolean alike(Observed one, Observed other, double share) {
        return IntStream.range(0, one.sketches().length).allMatch(signal -> {
            double squared = IntStream.range(0, SKETCH)
                    .mapToDouble(i -> Math.pow(one.sketches()[signal][i] - other.sketches()[signal][i], 2))
                    .sum();
            return Math.sqrt(squared) <= share * one.variations()[signal];
        });
    }
}
