package io.windrow.engine.order;

import io.windrow.engine.value.ValueWriter;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a shuffled order into a run's steps. Any step is found in constant time.
 *
 * @param epochs where the run ends, counted from the first run of a chain of resumes; null for never
 * @param start where step 0 begins
 */
public record Steps(
        long samples,
        Shuffle shuffle,
        int batchSize,
        boolean dropLast,
        @Nullable Long epochs,
        Position start) implements RunSteps {

    @Override
    public @Nullable Long total() {
        if (epochs == null) {
            return stepsIn(samples) == 0 ? Long.valueOf(0) : null;
        }
        if (start.epoch() >= epochs) {
            return 0L;
        }
        return Math.addExact(firstEpochSteps(), Math.multiplyExact(epochs - start.epoch() - 1, stepsIn(samples)));
    }

    @Override
    public Position position(long step) {
        long first = firstEpochSteps();
        if (step < first || step == 0) {
            return new Position(start.epoch(), start.offset() + step * batchSize);
        }
        long perEpoch = stepsIn(samples);
        return new Position(start.epoch() + 1 + (step - first) / perEpoch, (step - first) % perEpoch * batchSize);
    }

    @Override
    public long[] indices(long step, int rank, int worldSize) {
        Position from = start(step, rank, worldSize);
        return LongStream.range(from.offset(), start(step, rank + 1L, worldSize).offset())
                .map(shuffle.epoch(samples, from.epoch()))
                .toArray();
    }

    @Override
    public Position start(long step, long rank, int worldSize) {
        Position at = firstRead(step);
        long count = Math.min(batchSize, samples - at.offset());
        return new Position(at.epoch(), at.offset() + rank * count / worldSize);
    }

    @Override
    public boolean has(long step) {
        return step < Objects.requireNonNullElse(total(), ValueWriter.MAX_SAFE_INTEGER);
    }

    @Override
    public RunSteps from(Position other, int otherSize, boolean otherDrops) {
        return new Steps(samples, shuffle, otherSize, otherDrops, null, other);
    }

    @Override
    public long epoch(long step) {
        return firstRead(step).epoch();
    }

    @Override
    public long samplesBefore(long step) {
        if (dropLast) {
            return Math.multiplyExact(step, batchSize);
        }
        Position at = position(step);
        return Math.addExact(Math.multiplyExact(at.epoch() - start.epoch(), samples), at.offset() - start.offset());
    }

    @Override
    public long stepOf(long nth) {
        long firstEpochSamples = samples - start.offset();
        if (dropLast || nth < firstEpochSamples) {
            return nth / batchSize;
        }
        long later = nth - firstEpochSamples;
        return firstEpochSteps() + later / samples * stepsIn(samples) + later % samples / batchSize;
    }

    /**
     * Where a step's samples begin. A resumed run that drops short batches skips its first epoch if less than a batch
     * is left of it.
     */
    private Position firstRead(long step) {
        return step == 0 && firstEpochSteps() == 0 ? new Position(start.epoch() + 1, 0) : position(step);
    }

    private long firstEpochSteps() {
        return stepsIn(samples - start.offset());
    }

    private long stepsIn(long count) {
        return dropLast ? count / batchSize : (count + batchSize - 1) / batchSize;
    }
}
