package io.windrow.engine.temporal.arrays;

import io.windrow.engine.job.Progress;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort for more items than the heap holds. It sorts one run at a time in memory, then merges the runs from
 * disk.
 *
 * @param shards the fewest runs to cut the items into
 */
public record ExternalSort(Scratch scratch, int shards, Progress progress) {
    private static final int LONGEST_RUN = 1 << 21;
    private static final int ITEMS_PER_CHECK = 1 << 16;

    /** Returns the numbers from 0 up to {@code count}, sorted by key. {@code ties} orders items with equal keys. */
    public IntBuffer order(int count, IntToLongFunction keyOf, @Nullable IntComparator ties) throws IOException {
        int length = Math.max(1, Math.min(LONGEST_RUN, (count + shards - 1) / shards));
        Scratch.Tape keyTape = scratch.tape();
        Scratch.Tape itemTape = scratch.tape();
        for (int first = 0; first < count; first += length) {
            progress.checkCancelled();
            long[] items =
                    LongStream.range(first, Math.min(count, first + length)).toArray();
            long[] keys = Arrays.stream(items)
                    .map(item -> keyOf.applyAsLong((int) item))
                    .toArray();
            LongArrays.radixSort(keys, items);
            if (ties != null) {
                sortTies(keys, items, ties);
            }
            for (int i = 0; i < items.length; i++) {
                keyTape.putLong(keys[i]);
                itemTape.putInt((int) items[i]);
            }
        }
        IntBuffer items = itemTape.finish().asIntBuffer();
        return count <= length ? items : merge(keyTape.finish().asLongBuffer(), items, length, ties);
    }

    private static void sortTies(long[] keys, long[] items, IntComparator ties) {
        for (int start = 0, end = 1; start < keys.length; end++) {
            if (end == keys.length || keys[end] != keys[start]) {
                if (end - start > 1) {
                    long[] equal = Arrays.copyOfRange(items, start, end);
                    LongArrays.mergeSort(equal, (a, b) -> ties.compare((int) a, (int) b));
                    System.arraycopy(equal, 0, items, start, equal.length);
                }
                start = end;
            }
        }
    }

    private IntBuffer merge(LongBuffer keys, IntBuffer items, int length, @Nullable IntComparator ties)
            throws IOException {
        int[] heads = IntStream.iterate(0, head -> head < items.limit(), head -> head + length)
                .toArray();
        long[] headKeys = Arrays.stream(heads).mapToLong(keys::get).toArray();
        IntHeapPriorityQueue runs = new IntHeapPriorityQueue((a, b) -> {
            int order = Long.compare(headKeys[a], headKeys[b]);
            order = order != 0 || ties == null ? order : ties.compare(items.get(heads[a]), items.get(heads[b]));
            return order != 0 ? order : Integer.compare(a, b);
        });
        IntStream.range(0, heads.length).forEach(runs::enqueue);
        Scratch.Tape merged = scratch.tape();
        while (!runs.isEmpty()) {
            int run = runs.firstInt();
            merged.putInt(items.get(heads[run]++));
            if (heads[run] % ITEMS_PER_CHECK == 0) {
                progress.checkCancelled();
            }
            if (heads[run] == Math.min(items.limit(), (run + 1) * length)) {
                runs.dequeueInt();
            } else {
                headKeys[run] = keys.get(heads[run]);
                runs.changed();
            }
        }
        return merged.finish().asIntBuffer();
    }
}
