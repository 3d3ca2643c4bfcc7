package io.windrow.engine.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ShuffleTest {
    private static long[] order(Shuffle shuffle, long samples, long epoch) {
        return LongStream.range(0, samples).map(shuffle.epoch(samples, epoch)).toArray();
    }

    /** Stored runs replay these. They come from a second implementation of the algorithm, and never change. */
    @Test
    void algorithmOneGivesItsGoldenVectors() {

        assertThat(order(new Shuffle.Full(0), 10, 0)).containsExactly(3, 9, 0, 8, 1, 4, 5, 2, 7, 6);
        assertThat(order(new Shuffle.Full(7), 10, 3)).containsExactly(4, 9, 1, 3, 6, 0, 2, 7, 8, 5);
        assertThat(order(new Shuffle.Block(1, 3, 2), 17, 2))
                .containsExactly(10, 11, 4, 5, 9, 3, 12, 13, 2, 1, 0, 14, 15, 8, 7, 6, 16);

        long trillion = 1_000_000_000_000L;
        LongUnaryOperator huge = new Shuffle.Full((1L << 53) - 1).epoch(trillion, 1_000_000_000);
        assertThat(LongStream.of(0, 1, trillion - 1).map(huge).toArray())
                .containsExactly(336525580659L, 408743853564L, 369863628482L);
    }

    @Property(tries = 200, seed = "1")
    void everyEpochIsAPermutation(
            @ForAll @IntRange(min = 1, max = 700) int samples,
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 40) int blockSize,
            @ForAll @IntRange(min = 1, max = 9) int windowBlocks) {
        for (Shuffle shuffle : List.of(new Shuffle.Full(seed), new Shuffle.Block(seed, blockSize, windowBlocks))) {
            long[] sorted = order(shuffle, samples, 5);
            Arrays.sort(sorted);
            assertThat(sorted).isEqualTo(LongStream.range(0, samples).toArray());
        }
    }

    @Test
    void overManySeedsEachSampleComesFirstEquallyOften() {
        int samples = 5;
        int seeds = 20_000;
        int[] firsts = new int[samples];
        for (int seed = 0; seed < seeds; seed++) {
            firsts[(int) new Shuffle.Full(seed).epoch(samples, 0).applyAsLong(0)]++;
        }
        double expected = (double) seeds / samples;
        double chiSquared = Arrays.stream(firsts)
                .mapToDouble(count -> Math.pow(count - expected, 2) / expected)
                .sum();
        // The 99.9th percentile with four degrees of freedom.
        assertThat(chiSquared).isLessThan(18.5);
    }
}
