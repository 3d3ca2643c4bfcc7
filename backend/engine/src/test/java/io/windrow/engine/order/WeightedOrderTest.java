package io.windrow.engine.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class WeightedOrderTest {
    private static long[] draws(Weights weights, long firstEpoch, int epochs) {
        Shuffle order = new WeightedOrder(weights, 7, Shuffle.Full::new);
        return LongStream.range(firstEpoch, firstEpoch + epochs)
                .flatMap(epoch -> LongStream.range(0, weights.epochSize()).map(order.epoch(weights.epochSize(), epoch)))
                .toArray();
    }

    /** Stored runs replay this. It comes from a second implementation of the algorithm, and never changes. */
    @Test
    void givesItsGoldenVector() {
        assertThat(draws(new Weights(6, List.of(3L, 4L, 5L), List.of(3.0, 1.0, 2.0)), 1, 2))
                .containsExactly(4, 1, 9, 0, 7, 2, 3, 2, 7, 1, 10, 0);
    }

    @Property(tries = 60, seed = "3")
    void everyStretchKeepsTheWeightsAndNoPartRepeatsEarly(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int parts) {
        Random random = new Random(seed);
        List<Long> sizes = random.longs(parts, 1, 20).boxed().toList();
        List<Double> weights = random.doubles(parts, 0.01, 5).boxed().toList();
        double total = weights.stream().mapToDouble(weight -> weight).sum();
        Weights mix = new Weights(1 + random.nextInt(50), sizes, weights);

        for (long firstEpoch : new long[] {0, 1_000_000_000_000L}) {
            long[] draws = draws(mix, firstEpoch, 12);
            for (int part = 0; part < parts; part++) {
                long first =
                        sizes.subList(0, part).stream().mapToLong(size -> size).sum();
                long size = sizes.get(part);
                List<Long> walk = new ArrayList<>();
                DoubleSummaryStatistics lead = DoubleStream.of(0).summaryStatistics();
                for (int position = 0; position < draws.length; position++) {
                    if (draws[position] >= first && draws[position] < first + size) {
                        walk.add(draws[position]);
                    }
                    lead.accept(walk.size() - (position + 1) * weights.get(part) / total);
                }
                assertThat(lead.getMax() - lead.getMin()).isLessThanOrEqualTo(parts);
                for (int lap = 0; firstEpoch == 0 && lap < walk.size(); lap += (int) size) {
                    assertThat(walk.subList(lap, Math.min(walk.size(), lap + (int) size)))
                            .doesNotHaveDuplicates();
                }
            }
        }
    }
}
