package io.windrow.engine.run;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import io.windrow.engine.version.Manifest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules on what may differ between a run and a run that resumes it. */
public final class Resuming {
    private Resuming() {}

    /** Refuses to resume on other samples. Another version with the same fingerprint is allowed. */
    public static void requireSameSamples(UUID checkpoint, RunVersion saved, RunVersion wanted) {
        if (!saved.manifest().fingerprint().equals(wanted.manifest().fingerprint())) {
            throw new WindrowException(
                    ErrorCode.CHECKPOINT_MISMATCH,
                    ("Checkpoint %s is from %s, but the new run would read %s. They differ in %s. Start the run on"
                                    + " version %s, or leave the checkpoint out to begin at step 0.")
                            .formatted(
                                    checkpoint,
                                    saved.label(),
                                    wanted.label(),
                                    differences(saved.manifest(), wanted.manifest()),
                                    saved.id()));
        }
    }

    /** Refuses any option that would change the order. In a run by length, the batches are part of the order. */
    static void requireSameOrder(RunPlan earlier, RunOptions options) {
        RunOrder order = earlier.order();
        requireSame("seed", options.seed(), order.seed());
        requireSame("shuffle", options.shuffle(), order.shuffle());
        requireSame("block_size", options.blockSize(), order.blockSize());
        requireSame("window_blocks", options.windowBlocks(), order.windowBlocks());
        RunOrder.ByLength kept = order.byLength();
        requireSame("max_tokens", options.maxTokens(), kept.maxTokens());
        requireSame("sort_window", options.sortWindow(), kept.sortWindow());
        requireSame("order_by_length", options.orderByLength(), kept.orderByLength());
        requireSame("too_long", options.tooLong(), kept.tooLong());
        requireSame("batch_multiple", options.batchMultiple(), kept.batchMultiple());
        if (order.packing() != null) {
            requireSame("batch_size", options.batchSize(), earlier.batchSize());
            requireSame("drop_last", options.dropLast(), earlier.dropLast());
        }
    }

    private static void requireSame(String field, @Nullable Object given, @Nullable Object inherited) {
        if (given != null && !given.equals(inherited)) {
            throw RunOptions.invalid(
                    field,
                    "is %s, and the checkpoint's run has %s. Leave it out: a resumed run keeps its order."
                            .formatted(spelling(given), spelling(inherited)));
        }
    }

    private static String spelling(@Nullable Object value) {
        return Objects.toString(value, "none").toLowerCase(Locale.ROOT);
    }

    private static String differences(Manifest saved, Manifest wanted) {
        Map<String, List<Object>> aspects = new LinkedHashMap<>();
        aspects.put("kind", List.of(saved.kind(), wanted.kind()));
        aspects.put("sources", List.of(sources(saved), sources(wanted)));
        aspects.put("num_samples", List.of(saved.numSamples(), wanted.numSamples()));
        Stream.concat(saved.spec().propertyNames().stream(), wanted.spec().propertyNames().stream())
                .forEach(field -> aspects.put("spec." + field, List.of(shown(saved, field), shown(wanted, field))));
        String found = aspects.entrySet().stream()
                .filter(aspect ->
                        !aspect.getValue().get(0).equals(aspect.getValue().get(1)))
                .map(aspect -> "%s (%s, then %s)"
                        .formatted(
                                aspect.getKey(),
                                Wording.brief(aspect.getValue().get(0)),
                                Wording.brief(aspect.getValue().get(1))))
                .collect(Collectors.joining("; "));
        return found.isEmpty()
                ? "the rows behind the same snapshot number: the table was rolled back or made anew, or its access rules changed"
                : found;
    }

    private static String shown(Manifest version, String field) {
        return version.spec().has(field) ? version.spec().get(field).toString() : "none";
    }

    private static String sources(Manifest version) {
        return version.sources().stream()
                .map(source ->
                        "snapshot %d of %s, schema %d".formatted(source.snapshot(), source.table(), source.schemaId()))
                .collect(Collectors.joining(" and "));
    }
}
