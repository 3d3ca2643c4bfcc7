package io.windrow.engine.run;

import io.windrow.engine.order.Position;
import io.windrow.engine.order.RunSteps;
import java.util.UUID;

/**
 * The steps that one run of a chain of resumes read. A run stores the legs of the runs before it as JSON.
 *
 * @param until the first step that it did not read
 */
public record Leg(UUID run, int batchSize, boolean dropLast, long startEpoch, long startOffset, long until) {
    /** The leg's steps, in the order that all runs of the chain share. */
    RunSteps steps(RunSteps chain) {
        return chain.from(new Position(startEpoch, startOffset), batchSize, dropLast);
    }
}
