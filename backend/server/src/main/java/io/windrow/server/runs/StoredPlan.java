package io.windrow.server.runs;

import io.windrow.engine.order.PackingRules;
import io.windrow.engine.order.Position;
import io.windrow.engine.order.Weights;
import io.windrow.engine.run.RunOrder;
import io.windrow.engine.run.RunPlan;
import io.windrow.engine.run.ShuffleMode;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A {@link RunPlan} as columns of the run table. The weights and the packing rules are JSON. */
@jakarta.persistence.Embeddable
record StoredPlan(
        int algorithm,
        long samples,
        @Enumerated(EnumType.STRING) ShuffleMode shuffle,
        long seed,
        @Nullable Integer blockSize,
        @Nullable Integer windowBlocks,
        @Nullable String weights,
        @Nullable String packing,
        @Nullable Integer batchSize,
        boolean dropLast,
        @Nullable Long epochs,
        long startEpoch,
        long startOffset,
        @Nullable Long packedSteps,
        @Nullable Long dropped) {

    static StoredPlan of(RunPlan plan) {
        RunOrder order = plan.order();
        return new StoredPlan(
                order.algorithm(),
                order.samples(),
                order.shuffle(),
                order.seed(),
                order.blockSize(),
                order.windowBlocks(),
                order.weights() == null ? null : order.weights().toJson().toString(),
                order.packing() == null ? null : order.packing().toJson(),
                plan.batchSize(),
                plan.dropLast(),
                plan.epochs(),
                plan.start().epoch(),
                plan.start().offset(),
                plan.packedSteps(),
                plan.dropped());
    }

    RunPlan toPlan() {
        RunOrder order = new RunOrder(
                algorithm,
                samples,
                shuffle,
                seed,
                blockSize,
                windowBlocks,
                weights == null ? null : Weights.fromJson(JsonMapper.shared().readTree(weights)),
                packing == null ? null : PackingRules.fromJson(packing));
        return new RunPlan(
                order, batchSize, dropLast, epochs, new Position(startEpoch, startOffset), packedSteps, dropped);
    }
}
