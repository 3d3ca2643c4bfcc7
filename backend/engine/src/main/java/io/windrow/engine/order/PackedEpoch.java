package io.windrow.engine.order;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.value.Searches;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The batches of one epoch, computed one sort window at a time and only as far as needed. Stored runs replay it, so its
 * results never change. It is thread-safe, and reading an early batch does not wait for a thread that seeks a later
 * one.
 */
final class PackedEpoch {
    private static final int WINDOWS_KEPT = 4;

    /** Part of the key that shuffles a window's batches, so that key differs from those that shuffle samples. */
    private static final long BATCH_SHUFFLE = -2;

    private final Packing.Source source;
    private final long epoch;
    private final long windows;

    /** Where each window begins, and then where the last one known ends. */
    private final GrowingList<Mark> marks = new GrowingList<>(new Mark(new Packing.Count(0, 0), new long[0]));

    private final Cache<Integer, PackedWindow> recent = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(WINDOWS_KEPT)
            .build();

    /** @param carried the samples that the window before left over */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Mark(Packing.Count before, long[] carried) {}

    PackedEpoch(Packing.Source source, long epoch) {
        this.source = source;
        this.epoch = epoch;
        this.windows = (source.samples() + source.rules().sortWindow() - 1)
                / source.rules().sortWindow();
    }

    /**
     * Finds the batch that holds step or sample number {@code target}; {@code measure} says which. Null if the epoch
     * ends first.
     */
    Packing.@Nullable Batch find(ToLongFunction<Packing.Count> measure, long target) {
        for (int last = marks.size() - 1;
                measure.applyAsLong(marks.get(last).before()) <= target;
                last = marks.size() - 1) {
            if (last == windows) {
                return null;
            }
            markEndOf(last, measure, target);
        }
        int number = Searches.lastAtMost(
                marks.size(), i -> measure.applyAsLong(marks.get(i).before()), target);
        PackedWindow window = recent.get(number, this::pack);
        Permutation shuffle =
                new Permutation(window.batches(), Permutation.key(source.seed(), epoch, BATCH_SHUFFLE, number));
        Packing.Count before = marks.get(number).before();
        for (int place = 0; place < window.batches(); place++) {
            int batch = source.rules().shufflesBatches() ? (int) shuffle.apply(place) : place;
            Packing.Count after = before.plus(new Packing.Count(1, window.sizeOf(batch)));
            if (measure.applyAsLong(after) > target) {
                return new Packing.Batch(new Position(epoch, before.samples()), before, window.batch(batch));
            }
            before = after;
        }
        throw new IllegalStateException("Window " + number + " has changed");
    }

    /** The steps and samples counted so far. Once {@link #find} has returned null, that is the whole epoch. */
    Packing.Count known() {
        return marks.get(marks.size() - 1).before();
    }

    /**
     * Packs a window to learn where it ends. The lock makes ranks that seek together share the work. Only the window
     * that holds the target is cached.
     */
    private synchronized void markEndOf(int number, ToLongFunction<Packing.Count> measure, long target) {
        if (number == marks.size() - 1) {
            PackedWindow window = pack(number);
            Packing.Count end = marks.get(number).before().plus(window.count());
            if (measure.applyAsLong(end) > target) {
                recent.put(number, window);
            }
            marks.offer(number + 1, new Mark(end, window.leftOver()));
        }
    }

    private PackedWindow pack(int number) {
        PackingRules rules = source.rules();
        long first = (long) number * rules.sortWindow();
        int count = (int) Math.min(rules.sortWindow(), source.samples() - first);
        return new PackedWindow(
                source,
                marks.get(number).carried(),
                source.shuffle().stretch(source.samples(), epoch, first, count),
                number == windows - 1 && rules.keepsShortLast());
    }
}
