package io.windrow.engine.order;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Draws samples from several parts by weight. The first part takes evenly spaced positions, the second takes evenly
 * spaced ones among the rest, and so on, so any position is computed directly. Each part goes through its own shuffled
 * passes, which carry on across the run's epochs. Stored runs replay it, so its results never change.
 */
public final class WeightedOrder implements Shuffle {
    private static final int FRACTION_BITS = 63;

    private final List<Long> sizes;
    private final List<Shuffle> shuffles;
    /** Each part's share of the positions that those before it leave, in units of 2^-63. */
    private final long[] shares;

    public WeightedOrder(Weights weights, long seed, LongFunction<Shuffle> shuffleOfSeed) {
        this.sizes = weights.sizes();
        this.shuffles = IntStream.range(0, sizes.size())
                .mapToObj(part -> shuffleOfSeed.apply(Permutation.key(seed, part)))
                .toList();
        this.shares = new long[sizes.size() - 1];
        BigDecimal left = weights.weights().stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
        for (int part = 0; part < shares.length; part++) {
            BigDecimal weight = new BigDecimal(weights.weights().get(part));
            shares[part] = weight.multiply(BigDecimal.valueOf(2).pow(FRACTION_BITS))
                    .divideToIntegralValue(left)
                    .longValue();
            left = left.subtract(weight);
        }
    }

    @Override
    public LongUnaryOperator epoch(long epochSize, long epoch) {
        return position -> sample((epoch * epochSize + position) & (Long.MAX_VALUE >> 2));
    }

    private long sample(long position) {
        long draw = position;
        long firstSample = 0;
        int part = 0;
        for (; part < shares.length; part++) {
            long before = Math.multiplyHigh(2 * draw, shares[part]);
            if (Math.multiplyHigh(2 * (draw + 1), shares[part]) > before) {
                draw = before;
                break;
            }
            draw -= before;
            firstSample += sizes.get(part);
        }
        long size = sizes.get(part);
        return firstSample + shuffles.get(part).epoch(size, draw / size).applyAsLong(draw % size);
    }
}
