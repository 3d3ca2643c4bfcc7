package io.windrow.engine.run;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.order.Packing;
import io.windrow.engine.order.RunSteps;
import java.util.Map;
import java.util.function.LongToIntFunction;

/**
 * The code that one stored {@code algorithm} number stands for. A released algorithm never changes. To give new runs
 * another order, write a new class, add it to {@link #BY_NUMBER} and raise {@link #NEWEST}.
 */
interface Algorithm {
    Map<Integer, Algorithm> BY_NUMBER = Map.of(1, new AlgorithmOne());

    /** The number that new runs get. A resumed run keeps the number of the run that it resumes. */
    int NEWEST = 1;

    /** The steps of a run whose batches have a fixed size. */
    RunSteps steps(RunPlan plan);

    /** The batches of a run by length, and of all runs that resume it. */
    Packing.Source packing(RunOrder order, LongToIntFunction lengths);

    static Algorithm of(RunOrder order) {
        Algorithm algorithm = BY_NUMBER.get(order.algorithm());
        if (algorithm == null) {
            throw new WindrowException(
                    ErrorCode.CONFLICT,
                    "This run was made by a newer release of Windrow, with algorithm %d. Upgrade this server."
                            .formatted(order.algorithm()));
        }
        return algorithm;
    }
}
