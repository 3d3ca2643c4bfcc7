package io.windrow.engine.order;

import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** The order of the samples in each epoch. It depends on the sample count alone, never on the batch size. */
public interface Shuffle {

    /** Maps a position in the epoch to a sample index. */
    LongUnaryOperator epoch(long samples, long epoch);

    /** The sample indices of some consecutive positions in an epoch. */
    default long[] stretch(long samples, long epoch, long first, int count) {
        return LongStream.range(first, first + count).map(epoch(samples, epoch)).toArray();
    }

    /** Samples in their own order. */
    record None() implements Shuffle {
        @Override
        public LongUnaryOperator epoch(long samples, long epoch) {
            return LongUnaryOperator.identity();
        }
    }

    /** Any sample may come anywhere. */
    record Full(long seed) implements Shuffle {
        @Override
        public LongUnaryOperator epoch(long samples, long epoch) {
            return new Permutation(samples, Permutation.key(seed, epoch))::apply;
        }

        @Override
        public long[] stretch(long samples, long epoch, long first, int count) {
            return new Permutation(samples, Permutation.key(seed, epoch)).apply(first, count);
        }
    }

    /** Blocks of neighbours are permuted, then mixed a window of blocks at a time. */
    record Block(long seed, int blockSize, int windowBlocks) implements Shuffle {
        @Override
        public LongUnaryOperator epoch(long samples, long epoch) {
            long blocks = (samples + blockSize - 1) / blockSize;
            Permutation blockOrder = new Permutation(blocks, Permutation.key(seed, epoch, -1));
            long windowSize = (long) blockSize * windowBlocks;
            // The last block may be short. Positions after its slot are shifted by the number of samples that it lacks.
            long lacking = blocks * blockSize - samples;
            long gap = (blockOrder.invert(blocks - 1) + 1) * blockSize - lacking;
            LongUnaryOperator spread = position -> position < gap ? position : position + lacking;
            LongUnaryOperator gather = place -> place <= gap ? place : place - lacking;
            return position -> {
                long window = spread.applyAsLong(position) / windowSize;
                long start = gather.applyAsLong(window * windowSize);
                long end = Math.min(samples, gather.applyAsLong((window + 1) * windowSize));
                Permutation mixing = new Permutation(end - start, Permutation.key(seed, epoch, window));
                long place = spread.applyAsLong(start + mixing.apply(position - start));
                return blockOrder.apply(place / blockSize) * blockSize + place % blockSize;
            };
        }
    }
}
