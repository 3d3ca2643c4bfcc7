package io.windrow.engine.run;

import io.windrow.engine.order.Position;
import io.windrow.engine.order.Weights;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides a run's steps, apart from the version. {@link RunOrders} turns it into steps.
 *
 * @param batchSize null for a run with a token budget
 * @param epochs where the run ends, counted from the first run of a chain of resumes; null for never
 * @param start where step 0 begins
 * @param packedSteps the number of steps of a run by length; null if there were too many to count
 * @param dropped in a run by length, how many of the first epoch's samples are in no batch
 */
public record RunPlan(
        RunOrder order,
        @Nullable Integer batchSize,
        boolean dropLast,
        @Nullable Long epochs,
        Position start,
        @Nullable Long packedSteps,
        @Nullable Long dropped) {

    /** Plans a run from step 0. Pass the plan through {@link RunOrders#counted} before storing it. */
    public static RunPlan fresh(RunOptions options, long numSamples, @Nullable Weights weights) {
        RunOrder order = options.order(numSamples, weights);
        return new RunPlan(
                order,
                options.batchSize(),
                Objects.requireNonNullElse(options.dropLast(), false),
                options.epochsOr(1L, order.samples()),
                Position.START,
                null,
                null);
    }

    /** Plans a run that goes on from a checkpoint of this one. Pass the plan through {@link RunOrders#counted} before storing it. */
    public RunPlan resume(RunOptions options, Position checkpoint) {
        Resuming.requireSameOrder(this, options);
        return new RunPlan(
                order,
                options.batchSize() == null ? batchSize : options.batchSize(),
                Objects.requireNonNullElse(options.dropLast(), dropLast),
                options.epochsOr(epochs, order.samples()),
                checkpoint,
                null,
                null);
    }

    /** Null if the run never ends, or if its steps were too many to count. */
    public @Nullable Long totalSteps() {
        return order.packing() == null ? Algorithm.of(order).steps(this).total() : packedSteps;
    }

    /** What a run with this plan has read before a step. */
    public Leg leg(UUID run, long until) {
        return new Leg(run, Objects.requireNonNullElse(batchSize, 0), dropLast, start.epoch(), start.offset(), until);
    }
}
