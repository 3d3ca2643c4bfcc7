package io.windrow.engine.order;

/**
 * A keyed permutation of {@code 0..size-1} in constant memory: a Feistel network over the next even
 * power of two, walked until it lands inside the range. Stored runs replay it, so it never changes.
 */
public final class Permutation {
    private static final int ROUNDS = 12;
    // Halves of a bit or two give too few round functions to reach every order evenly.
    private static final int MIN_HALF_BITS = 3;
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    private final long size;
    private final long key;
    private final int halfBits;
    private final long halfMask;

    public Permutation(long size, long key) {
        this.size = size;
        this.key = key;
        int bits = Long.SIZE - Long.numberOfLeadingZeros(Math.max(size - 1, 1));
        this.halfBits = Math.max(MIN_HALF_BITS, (bits + 1) / 2);
        this.halfMask = (1L << halfBits) - 1;
    }

    /** A key that is unrelated to the key of any other list of parts. */
    public static long key(long... parts) {
        long key = 0;
        for (long part : parts) {
            key = mix(mix(key + GOLDEN_GAMMA) ^ part);
        }
        return key;
    }

    public long apply(long position) {
        long value = position;
        do {
            long left = value >>> halfBits;
            long right = value & halfMask;
            for (int round = 0; round < ROUNDS; round++) {
                long next = left ^ scramble(round, right);
                left = right;
                right = next;
            }
            value = (left << halfBits) | right;
        } while (value >= size);
        return value;
    }

    /** Permutes consecutive positions. Each round runs over all of them, so the processor can overlap the work. */
    long[] apply(long first, int count) {
        long[] results = new long[count];
        int[] walking = new int[count];
        long[] left = new long[count];
        long[] right = new long[count];
        for (int i = 0; i < count; i++) {
            walking[i] = i;
            left[i] = (first + i) >>> halfBits;
            right[i] = (first + i) & halfMask;
        }
        for (int outside = count; outside > 0; ) {
            for (int round = 0; round < ROUNDS; round += 2) {
                mixInto(left, right, outside, round);
                mixInto(right, left, outside, round + 1);
            }
            int walked = outside;
            outside = 0;
            for (int i = 0; i < walked; i++) {
                long value = (left[i] << halfBits) | right[i];
                results[walking[i]] = value;
                walking[outside] = walking[i];
                left[outside] = left[i];
                right[outside] = right[i];
                outside += value >= size ? 1 : 0;
            }
        }
        return results;
    }

    private void mixInto(long[] halves, long[] others, int count, int round) {
        for (int i = 0; i < count; i++) {
            halves[i] ^= scramble(round, others[i]);
        }
    }

    long invert(long image) {
        long value = image;
        do {
            long left = value >>> halfBits;
            long right = value & halfMask;
            for (int round = ROUNDS - 1; round >= 0; round--) {
                long previous = right ^ scramble(round, left);
                right = left;
                left = previous;
            }
            value = (left << halfBits) | right;
        } while (value >= size);
        return value;
    }

    private long scramble(int round, long half) {
        return mix(key + GOLDEN_GAMMA * (half * ROUNDS + round + 1)) & halfMask;
    }

    /** The SplitMix64 finaliser. */
    private static long mix(long input) {
        long value = (input ^ (input >>> 30)) * 0xbf58476d1ce4e5b9L;
        value = (value ^ (value >>> 27)) * 0x94d049bb133111ebL;
        return value ^ (value >>> 31);
    }
}
