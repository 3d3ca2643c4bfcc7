package io.windrow.engine.order;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Searches;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The batches of an order that is packed by length, over all epochs. Epochs differ in their number of batches, so
 * finding a step means counting the batches of all earlier epochs. Each is counted once, and the counts of long epochs
 * are cached on disk. Runs with the same settings share one instance, and reading a counted step never waits for a
 * seek.
 */
public final class Packing {
    private static final long LEAST_SAMPLES_CACHED = 100_000;
    private static final long MOST_SAMPLES_AT_ONCE = 1_000_000_000;
    private static final long MOST_EPOCHS = 1_000_000;
    private static final int EPOCHS_KEPT = 8;

    private final Source source;
    private final CacheFolder cache;
    private final String key;
    /** For each epoch counted so far, the steps and samples before it. */
    private final GrowingList<Count> starts = new GrowingList<>(new Count(0, 0));

    private final Cache<Integer, PackedEpoch> recent = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(EPOCHS_KEPT)
            .build();

    private long dropped = -1;

    /** The samples of an epoch, and what orders them. */
    public record Source(long samples, Shuffle shuffle, long seed, PackingRules rules, LongToIntFunction lengths) {}

    record Count(long steps, long samples) {
        Count plus(Count more) {
            return new Count(steps + more.steps, samples + more.samples);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Batch(Position position, Count before, long[] samples) {}

    /** @param identity equal only for sources that give the same batches */
    public Packing(Source source, CacheFolder cache, String identity) {
        this.source = source;
        this.cache = cache;
        this.key = "packing-" + Digest.of(identity) + "-";
    }

    long samplesPerEpoch() {
        return source.samples();
    }

    /** How many of the first epoch's samples are in no batch. */
    public synchronized long dropped() {
        // Synchronized because all ranks that create one run ask at once. Reading steps never takes this lock.
        if (dropped < 0) {
            dropped = countDropped();
        }
        return dropped;
    }

    private long countDropped() {
        LongUnaryOperator order = source.shuffle() instanceof WeightedOrder weighted
                ? weighted.epoch(source.samples(), 0)
                : LongUnaryOperator.identity();
        PackingRules rules = source.rules();
        long kept = LongStream.range(0, source.samples())
                .map(order)
                .filter(sample -> !rules.drops(source.lengths().applyAsInt(sample)))
                .count();
        return source.samples() - kept + (rules.keepsShortLast() ? 0 : kept % rules.unit());
    }

    Count before(long epoch) {
        for (int last = starts.size() - 1; last < epoch; last = starts.size() - 1) {
            findOrPass(last, Count::steps, Long.MAX_VALUE);
        }
        return starts.get((int) epoch);
    }

    /**
     * Finds the batch that holds step or sample number {@code target}; {@code measure} says which. Null if it is in
     * {@code endEpoch} or later.
     */
    @Nullable
    Batch find(ToLongFunction<Count> measure, long target, long endEpoch) {
        while (true) {
            int counted = starts.size() - 1;
            int epoch = Searches.lastAtMost(counted + 1, i -> measure.applyAsLong(starts.get(i)), target);
            if (epoch >= endEpoch) {
                return null;
            }
            if (epoch < counted) {
                return findIn(epoch(epoch), starts.get(epoch), measure, target);
            }
            requireWithinReach(measure, target, endEpoch);
            Batch found = findOrPass(epoch, measure, target);
            if (found != null) {
                return found;
            }
        }
    }

    private static @Nullable Batch findIn(PackedEpoch epoch, Count start, ToLongFunction<Count> measure, long target) {
        Batch batch = epoch.find(measure, target - measure.applyAsLong(start));
        return batch == null ? null : new Batch(batch.position(), start.plus(batch.before()), batch.samples());
    }

    /** Looks for the batch in one epoch. If it is not there, this records where the epoch ends and returns null. */
    private @Nullable Batch findOrPass(int epoch, ToLongFunction<Count> measure, long target) {
        boolean isCached = source.samples() >= LEAST_SAMPLES_CACHED;
        ByteBuffer stored = isCached ? cache.find(key + epoch) : null;
        Count end = stored == null
                ? null
                : starts.get(epoch).plus(new Count(stored.getLong(0), stored.getLong(Long.BYTES)));
        if (end == null || measure.applyAsLong(end) > target) {
            PackedEpoch packed = epoch(epoch);
            Batch found = findIn(packed, starts.get(epoch), measure, target);
            if (found != null) {
                return found;
            }
            Count own = packed.known();
            end = starts.get(epoch).plus(own);
            if (isCached) {
                cache.get(
                        key + epoch,
                        () -> ByteBuffer.allocate(2 * Long.BYTES)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putLong(own.steps())
                                .putLong(own.samples())
                                .flip());
            }
        }
        starts.offer(epoch + 1, end);
        return null;
    }

    private PackedEpoch epoch(int number) {
        return recent.get(number, unused -> new PackedEpoch(source, number));
    }

    private void requireWithinReach(ToLongFunction<Count> measure, long target, long endEpoch) {
        int known = starts.size() - 1;
        double perEpoch = known == 0
                ? (double) source.samples()
                : Math.max(1, (double) measure.applyAsLong(starts.get(known)) / known);
        double epoch = Math.min((double) endEpoch, Math.max(known, (double) target / perEpoch));
        boolean isUncounted = (epoch - known - 1) * (double) source.samples() > MOST_SAMPLES_AT_ONCE
                && cache.find(key + known) == null;
        if (epoch > MOST_EPOCHS || isUncounted) {
            throw new WindrowException(
                    ErrorCode.TOO_LARGE,
                    "That step is near epoch %.0f, and finding it means counting the batches of every epoch before. Ask for earlier steps first; a run by length has up to %d epochs."
                            .formatted(epoch, MOST_EPOCHS));
        }
    }
}
