package io.windrow.engine.order;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** The samples of one sort window, cut into batches. Stored runs replay it, so it never changes. */
final class PackedWindow {
    private static final int DIGIT_BITS = 11;
    private static final int FEWEST_FOR_RADIX = 128;

    private final long[] samples;

    /** Where each batch starts, and then where the last one ends. */
    private final int[] cuts;

    /**
     * Packs the samples that the window before left over, followed by this window's own.
     *
     * @param keepsAll whether the last few samples, less than a unit, make a batch too
     */
    PackedWindow(Packing.Source source, long[] carried, long[] drawn, boolean keepsAll) {
        PackingRules rules = source.rules();
        long[] taken = Arrays.copyOf(carried, carried.length + drawn.length);
        System.arraycopy(drawn, 0, taken, carried.length, drawn.length);
        // A sort key has the sample's length in its high 32 bits, and its place in the window in the low ones.
        long[] keys = new long[taken.length];
        int kept = 0;
        int longest = 0;
        for (int place = 0; place < taken.length; place++) {
            int length = source.lengths().applyAsInt(taken[place]);
            if (!rules.drops(length)) {
                keys[kept++] = (long) length << Integer.SIZE | place;
                longest = Math.max(longest, length);
            }
        }
        if (rules.orderByLength()) {
            keys = sorted(keys, kept, longest);
        }
        this.samples = new long[kept];
        for (int i = 0; i < kept; i++) {
            samples[i] = taken[(int) keys[i]];
        }
        this.cuts = cut(rules, keys, keepsAll ? kept : kept - kept % rules.unit());
    }

    int batches() {
        return cuts.length - 1;
    }

    int sizeOf(int batch) {
        return cuts[batch + 1] - cuts[batch];
    }

    long[] batch(int batch) {
        return Arrays.copyOfRange(samples, cuts[batch], cuts[batch + 1]);
    }

    Packing.Count count() {
        return new Packing.Count(batches(), cuts[batches()]);
    }

    long[] leftOver() {
        return Arrays.copyOfRange(samples, cuts[batches()], samples.length);
    }

    /** A stable radix sort by length. A seek sorts every window before its step, and lengths have few digits. */
    private static long[] sorted(long[] keys, int count, int longest) {
        if (count < FEWEST_FOR_RADIX) {
            Arrays.sort(keys, 0, count);
            return keys;
        }
        long[] from = keys;
        long[] to = new long[count];
        int mask = (1 << DIGIT_BITS) - 1;
        for (int shift = 0; (long) longest >> shift > 0; shift += DIGIT_BITS) {
            int[] starts = new int[mask + 2];
            for (int i = 0; i < count; i++) {
                starts[((int) (from[i] >> (Integer.SIZE + shift)) & mask) + 1]++;
            }
            for (int digit = 0; digit < mask; digit++) {
                starts[digit + 1] += starts[digit];
            }
            for (int i = 0; i < count; i++) {
                to[starts[(int) (from[i] >> (Integer.SIZE + shift)) & mask]++] = from[i];
            }
            long[] spare = from;
            from = to;
            to = spare;
        }
        return from;
    }

    private static int[] cut(PackingRules rules, long[] keys, int used) {
        // With no budget, every unit is a batch.
        long budget = rules.maxTokens() == null ? -1 : rules.maxTokens();
        IntArrayList cuts = IntArrayList.of(0);
        int start = 0;
        long longest = 0;
        for (int at = 0; at < used; at += rules.unit()) {
            int end = Math.min(used, at + rules.unit());
            long longestAdded = 0;
            for (int i = at; i < end; i++) {
                longestAdded = Math.max(longestAdded, keys[i] >> Integer.SIZE);
            }
            if (at > start && Math.max(longest, longestAdded) * (end - start) > budget) {
                cuts.add(at);
                start = at;
                longest = 0;
            }
            longest = Math.max(longest, longestAdded);
        }
        if (used > start) {
            cuts.add(used);
        }
        return cuts.toIntArray();
    }
}
