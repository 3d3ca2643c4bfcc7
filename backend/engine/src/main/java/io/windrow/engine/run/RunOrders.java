package io.windrow.engine.run;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.order.PackedSteps;
import io.windrow.engine.order.Packing;
import io.windrow.engine.order.RunSteps;
import java.time.Duration;
import java.util.function.LongToIntFunction;

/** Turns plans into steps. Packing by length takes work, so runs with the same version and order share the result. */
public final class RunOrders {
    private final CacheFolder cache;
    private final Cache<String, Packing> packings = Caffeine.newBuilder()
            .maximumSize(64)
            .expireAfterAccess(Duration.ofMinutes(30))
            .softValues()
            .build();

    public RunOrders(CacheFolder cache) {
        this.cache = cache;
    }

    public RunSteps steps(RunPlan plan, RunVersion version) {
        return plan.order().packing() == null ? Algorithm.of(plan.order()).steps(plan) : packed(plan, version);
    }

    /** Adds the counts of steps and dropped samples to a new plan by length, and refuses one that has no batch. */
    public RunPlan counted(RunPlan plan, RunVersion version) {
        if (plan.order().packing() == null) {
            return plan;
        }
        PackedSteps steps = packed(plan, version);
        long dropped = steps.packing().dropped();
        if (dropped == plan.order().samples()) {
            String problem = "leaves none of the %d samples in a batch. ".formatted(dropped);
            throw plan.batchSize() == null
                    ? RunOptions.invalid(
                            "max_tokens",
                            problem
                                    + "Raise it to the longest length times batch_multiple, or cut the samples with chunk.")
                    : RunOptions.invalid("batch_size", problem + "Lower it.");
        }
        return new RunPlan(
                plan.order(), plan.batchSize(), plan.dropLast(), plan.epochs(), plan.start(), steps.count(), dropped);
    }

    private PackedSteps packed(RunPlan plan, RunVersion version) {
        String identity = plan.order().identity();
        Packing packing = packings.getIfPresent(version.id() + identity);
        if (packing == null) {
            // Opening the version can take long, so it is done outside the cache's lock.
            Packing made = new Packing(
                    Algorithm.of(plan.order()).packing(plan.order(), lengths(plan, version)),
                    cache,
                    version.manifest().fingerprint() + identity);
            packing = packings.get(version.id() + identity, unused -> made);
        }
        return new PackedSteps(packing, plan.epochs(), plan.start(), plan.packedSteps());
    }

    private static LongToIntFunction lengths(RunPlan plan, RunVersion version) {
        return version.lengths()
                .orElseThrow(() -> WindrowException.field(
                        ErrorCode.INVALID_REQUEST,
                        plan.batchSize() == null ? "/max_tokens" : "/order_by_length",
                        "The samples of %s have no length. Pin a sequences dataset with length_columns or a temporal one with a timeline, or give a batch_size alone."
                                .formatted(version.label())));
    }
}
