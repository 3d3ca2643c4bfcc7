package io.windrow.engine.run;

import io.windrow.engine.order.Packing;
import io.windrow.engine.order.RunSteps;
import io.windrow.engine.order.Shuffle;
import io.windrow.engine.order.Steps;
import io.windrow.engine.order.WeightedOrder;
import java.util.Objects;
import java.util.function.LongToIntFunction;

/** Algorithm 1: Feistel permutations, and evenly spaced draws by weight. {@code RunPlanTest} has its golden vectors. */
final class AlgorithmOne implements Algorithm {
    @Override
    public RunSteps steps(RunPlan plan) {
        return new Steps(
                plan.order().samples(),
                shuffle(plan.order()),
                Objects.requireNonNull(plan.batchSize()),
                plan.dropLast(),
                plan.epochs(),
                plan.start());
    }

    @Override
    public Packing.Source packing(RunOrder order, LongToIntFunction lengths) {
        return new Packing.Source(
                order.samples(), shuffle(order), order.seed(), Objects.requireNonNull(order.packing()), lengths);
    }

    private static Shuffle shuffle(RunOrder order) {
        return order.weights() == null
                ? shuffle(order, order.seed())
                : new WeightedOrder(order.weights(), order.seed(), seed -> shuffle(order, seed));
    }

    private static Shuffle shuffle(RunOrder order, long seed) {
        return switch (order.shuffle()) {
            case FULL -> new Shuffle.Full(seed);
            case NONE -> new Shuffle.None();
            case BLOCK ->
                new Shuffle.Block(
                        seed, Objects.requireNonNull(order.blockSize()), Objects.requireNonNull(order.windowBlocks()));
        };
    }
}
