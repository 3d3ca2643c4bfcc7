package io.windrow.engine.order;

import io.windrow.engine.value.ValueWriter;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a run whose samples are packed by length.
 *
 * @param epochs where the run ends, counted from the first run of a chain of resumes; null for never
 * @param origin where step 0 begins
 */
public record PackedSteps(
        Packing packing,
        @Nullable Long epochs,
        Position origin,
        @Nullable Long total) implements RunSteps {
    /** Counting the steps of this many samples takes a few seconds. */
    private static final long MOST_SAMPLES_COUNTED = 10_000_000;

    private static final long MOST_EPOCHS_COUNTED = 10_000;

    /** The number of steps, or null if the run never ends or counting would take long. */
    public @Nullable Long count() {
        return epochs == null
                        || epochs > MOST_EPOCHS_COUNTED
                        || epochs * packing.samplesPerEpoch() > MOST_SAMPLES_COUNTED
                ? null
                : (Long) Math.max(0, packing.before(epochs).steps() - first().steps());
    }

    private Packing.Count first() {
        Packing.Count before = packing.before(origin.epoch());
        return origin.offset() == 0
                ? before
                : find(Packing.Count::samples, before.samples() + origin.offset())
                        .before();
    }

    private Packing.Batch find(ToLongFunction<Packing.Count> measure, long target) {
        return Objects.requireNonNull(packing.find(measure, target, Long.MAX_VALUE));
    }

    private Packing.Batch batch(long step) {
        return find(Packing.Count::steps, first().steps() + step);
    }

    @Override
    public boolean has(long step) {
        if (total != null) {
            return step < total;
        }
        long end = Objects.requireNonNullElse(epochs, Long.MAX_VALUE);
        return step < ValueWriter.MAX_SAFE_INTEGER
                && step / packing.samplesPerEpoch() < end
                && packing.find(Packing.Count::steps, first().steps() + step, end) != null;
    }

    @Override
    public Position position(long step) {
        return batch(step).position();
    }

    @Override
    public long[] indices(long step, int rank, int worldSize) {
        long[] samples = batch(step).samples();
        return Arrays.copyOfRange(samples, (int) ((long) rank * samples.length / worldSize), (int)
                ((rank + 1L) * samples.length / worldSize));
    }

    @Override
    public Position start(long step, long rank, int worldSize) {
        Packing.Batch batch = batch(step);
        return new Position(
                batch.position().epoch(), batch.position().offset() + rank * batch.samples().length / worldSize);
    }

    @Override
    public long epoch(long step) {
        return position(step).epoch();
    }

    @Override
    public long samplesBefore(long step) {
        return batch(step).before().samples() - first().samples();
    }

    @Override
    public long stepOf(long nth) {
        return find(Packing.Count::samples, first().samples() + nth).before().steps() - first().steps();
    }

    /** The batch size and {@code dropLast} are ignored, since a resumed run by length cannot change them. */
    @Override
    public RunSteps from(Position start, int batchSize, boolean dropLast) {
        return new PackedSteps(packing, null, start, null);
    }
}
