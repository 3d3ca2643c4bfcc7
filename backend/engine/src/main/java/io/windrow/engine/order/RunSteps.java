package io.windrow.engine.order;

import org.jspecify.annotations.Nullable;

/** A run's steps. Except for {@link #has}, a method's step must be in the run, or the one just after its last. */
public interface RunSteps {
    /** The number of steps; null when the run never ends, or they were too many to count. */
    @Nullable
    Long total();

    boolean has(long step);

    /** Where a step begins. The step after the last one gives the run's end. */
    Position position(long step);

    /** One rank's share of a step's sample indices. */
    long[] indices(long step, int rank, int worldSize);

    /** Where one rank's share of a step begins. */
    Position start(long step, long rank, int worldSize);

    long epoch(long step);

    /** How many samples the steps before this one hold. */
    long samplesBefore(long step);

    /** The step that holds the run's nth sample. */
    long stepOf(long nth);

    /** The steps of another run over the same order, with no last epoch. */
    RunSteps from(Position start, int batchSize, boolean dropLast);
}
