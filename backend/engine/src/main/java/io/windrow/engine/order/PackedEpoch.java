package io.windrow.engine.order;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.value.Searches;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One epoch's batches, worked out a window at a time as far as they are asked for. Stored runs replay it, so it never changes. */
final class PackedEpoch {
    private static final int WINDOWS_KEPT = 4;
    /** Keeps the keys of the batches' shuffles apart from those of the samples'. */
    private static final long BATCH_SHUFFLE = -2;

    private final Packing.Source source;
    private final long epoch;
    private final LongUnaryOperator order;
    private final long windows;
    /** Where each window begins, and then where the last one known ends. */
    private final List<Mark> marks = new ArrayList<>(List.of(new Mark(new Packing.Count(0, 0), List.of())));

    private final Cache<Integer, List<long[]>> recent = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(WINDOWS_KEPT)
            .build();

    /** @param carried the samples that the window before left over */
    private record Mark(Packing.Count before, List<Long> carried) {}

    PackedEpoch(Packing.Source source, long epoch) {
        this.source = source;
        this.epoch = epoch;
        this.order = source.shuffle().epoch(source.samples(), epoch);
        this.windows = (source.samples() + source.rules().sortWindow() - 1)
                / source.rules().sortWindow();
    }

    /** The batch in which a count of steps or of samples passes a target, or null if the epoch ends first. */
    Packing.@Nullable Batch find(ToLongFunction<Packing.Count> measure, long target) {
        while (marks.size() <= windows && measure.applyAsLong(known()) <= target) {
            batches(marks.size() - 1);
        }
        if (measure.applyAsLong(known()) <= target) {
            return null;
        }
        int window = Searches.lastAtMost(
                marks.size(), i -> measure.applyAsLong(marks.get(i).before()), target);
        Packing.Count before = marks.get(window).before();
        for (long[] batch : batches(window)) {
            Packing.Count after = before.plus(new Packing.Count(1, batch.length));
            if (measure.applyAsLong(after) > target) {
                return new Packing.Batch(new Position(epoch, before.samples()), before, batch);
            }
            before = after;
        }
        throw new IllegalStateException("Window " + window + " has changed");
    }

    /** All of the epoch, once {@link #find} has given null. */
    Packing.Count known() {
        return marks.get(marks.size() - 1).before();
    }

    private List<long[]> batches(int window) {
        return recent.get(window, this::pack);
    }

    private List<long[]> pack(int window) {
        PackingRules rules = source.rules();
        LongArrayList taken = new LongArrayList(marks.get(window).carried());
        long first = (long) window * rules.sortWindow();
        LongStream.range(first, Math.min(source.samples(), first + rules.sortWindow()))
                .map(order)
                .filter(sample -> !rules.drops(source.lengths().applyAsInt(sample)))
                .forEach(taken::add);
        // The length above the place, so that a plain sort is stable.
        long[] keys = IntStream.range(0, taken.size())
                .mapToLong(i -> (long) source.lengths().applyAsInt(taken.getLong(i)) << Integer.SIZE | i)
                .toArray();
        if (rules.orderByLength()) {
            Arrays.sort(keys);
        }
        long[] samples =
                Arrays.stream(keys).map(key -> taken.getLong((int) key)).toArray();
        int used = window == windows - 1 && rules.keepsShortLast()
                ? keys.length
                : keys.length - keys.length % rules.unit();
        List<long[]> batches = fill(samples, keys, used);
        if (window == marks.size() - 1) {
            marks.add(new Mark(
                    known().plus(new Packing.Count(batches.size(), used)),
                    Arrays.stream(samples, used, samples.length).boxed().toList()));
        }
        Permutation shuffle =
                new Permutation(batches.size(), Permutation.key(source.seed(), epoch, BATCH_SHUFFLE, window));
        return rules.shufflesBatches()
                ? IntStream.range(0, batches.size())
                        .mapToObj(i -> batches.get((int) shuffle.apply(i)))
                        .toList()
                : batches;
    }

    private List<long[]> fill(long[] samples, long[] keys, int used) {
        Long budget = source.rules().maxTokens();
        List<long[]> batches = new ArrayList<>();
        int start = 0;
        long longest = 0;
        for (int at = 0; at < used; at += source.rules().unit()) {
            int end = Math.min(used, at + source.rules().unit());
            long longestAdded = Arrays.stream(keys, at, end).max().orElseThrow() >> Integer.SIZE;
            if (at > start && (budget == null || Math.max(longest, longestAdded) * (end - start) > budget)) {
                batches.add(Arrays.copyOfRange(samples, start, at));
                start = at;
                longest = 0;
            }
            longest = Math.max(longest, longestAdded);
        }
        if (used > start) {
            batches.add(Arrays.copyOfRange(samples, start, used));
        }
        return batches;
    }
}
