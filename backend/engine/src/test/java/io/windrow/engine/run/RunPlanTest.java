package io.windrow.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.order.RunSteps;
import io.windrow.engine.order.Weights;
import io.windrow.engine.version.Manifest;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongToIntFunction;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

class RunPlanTest {
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
            .build();
    private static final RunVersion VERSION =
            new Described("one", "abc", "{stride: 1}", Optional.of(sample -> (int) sample % 5 + 1));

    @TempDir
    Path folder;

    private record Described(String id, String fingerprint, String spec, Optional<LongToIntFunction> lengths)
            implements RunVersion {
        @Override
        public String label() {
            return "version " + id;
        }

        @Override
        public Manifest manifest() {
            return Manifest.fromJson(JSON.readTree(
                            "{format: 1, kind: 'any', rules: 1, spec: %s, sources: [], num_samples: 12, index_digest: '', facts: {}, columns: [], fingerprint: '%s'}"
                                    .formatted(spec, fingerprint))
                    .toString());
        }
    }

    private static RunOptions options(String fields) {
        return JSON.readValue("{" + fields + "}", RunOptions.class);
    }

    private RunOrders orders() {
        return new RunOrders(new CacheFolder(folder, 1 << 20));
    }

    private RunPlan plan(String fields, long samples) {
        return orders().counted(RunPlan.fresh(options(fields), samples, null), VERSION);
    }

    private List<List<Long>> batches(RunPlan plan) {
        RunSteps steps = orders().steps(plan, VERSION);
        return LongStream.iterate(0, steps::has, step -> step + 1)
                .mapToObj(
                        step -> Arrays.stream(steps.indices(step, 0, 1)).boxed().toList())
                .toList();
    }

    private RunPlan resume(RunPlan plan, long step, String fields) {
        return orders().counted(
                        plan.resume(
                                options(fields), orders().steps(plan, VERSION).position(step)),
                        VERSION);
    }

    private static void assertRefused(ThrowingCallable call, ErrorCode code, String words) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        WindrowException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(code))
                .hasMessageContaining(words);
    }

    private static RunPlan withAlgorithm(int algorithm, RunPlan plan) {
        RunOrder order = plan.order();
        return new RunPlan(
                new RunOrder(
                        algorithm,
                        order.samples(),
                        order.shuffle(),
                        order.seed(),
                        order.blockSize(),
                        order.windowBlocks(),
                        order.weights(),
                        order.packing()),
                plan.batchSize(),
                plan.dropLast(),
                plan.epochs(),
                plan.start(),
                plan.packedSteps(),
                plan.dropped());
    }

    /** Stored runs replay these, so they never change. They are the vectors of the {@code order} package's tests. */
    @Test
    void algorithmOneGivesItsGoldenVectors() {
        assertThat(batches(withAlgorithm(1, plan("batch_size: 4", 10))))
                .hasToString("[[3, 9, 0, 8], [1, 4, 5, 2], [7, 6]]");
        assertThat(batches(withAlgorithm(1, plan("batch_size: 2, shuffle: 'NONE'", 3))))
                .hasToString("[[0, 1], [2]]");
        RunPlan blocks =
                plan("batch_size: 17, epochs: 3, seed: 1, shuffle: 'BLOCK', block_size: 3, window_blocks: 2", 17);
        assertThat(batches(withAlgorithm(1, blocks)).get(2))
                .hasToString("[10, 11, 4, 5, 9, 3, 12, 13, 2, 1, 0, 14, 15, 8, 7, 6, 16]");
        Weights weights = new Weights(6, List.of(3L, 4L, 5L), List.of(3.0, 1.0, 2.0));
        RunPlan weighted = RunPlan.fresh(options("batch_size: 6, epochs: 3, seed: 7"), 12, weights);
        assertThat(batches(withAlgorithm(1, weighted)).subList(1, 3))
                .hasToString("[[4, 1, 9, 0, 7, 2], [3, 2, 7, 1, 10, 0]]");
        assertThat(batches(withAlgorithm(1, plan("max_tokens: 10, sort_window: 8, epochs: 2, seed: 7", 12))))
                .hasToString(
                        "[[5, 10, 1, 11], [2, 7], [4, 9], [3, 8], [0, 6], [3, 8], [4, 9], [0, 1, 11, 6], [7], [5, 10, 2]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch_size: 4", "max_tokens: 10"})
    void newRunHasAlgorithmOneAndAnUnknownAlgorithmIsRefused(String fields) {
        RunPlan plan = plan(fields, 12);

        assertThat(plan.order().algorithm()).isEqualTo(1);
        assertRefused(() -> batches(withAlgorithm(99, plan)), ErrorCode.CONFLICT, "with algorithm 99. Upgrade");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "batch_size: 5",
                "batch_size: 5, drop_last: true",
                "batch_size: 5, shuffle: 'BLOCK', block_size: 2",
                "batch_size: 5, order_by_length: true, sort_window: 7",
                "max_tokens: 8, batch_multiple: 2, sort_window: 7"
            })
    void runResumedAtAnyStepServesTheRemainingBatches(String fields) {
        RunPlan plan = plan("epochs: 3, " + fields, 12);
        List<List<Long>> whole = batches(plan);

        assertThat(whole).hasSize(plan.totalSteps().intValue()).hasSizeGreaterThan(3);
        for (int step = 0; step <= whole.size(); step++) {
            assertThat(batches(resume(plan, step, ""))).isEqualTo(whole.subList(step, whole.size()));
        }
    }

    @Test
    void resumedRunMayChangeItsBatchSizeAndEpochs() {
        RunPlan resumed = resume(plan("batch_size: 2, shuffle: 'NONE'", 5), 1, "batch_size: 3, epochs: 2");

        assertThat(batches(resumed)).hasToString("[[2, 3, 4], [0, 1, 2], [3, 4]]");
        assertThat(resume(resumed, 1, "epochs: null").totalSteps()).isNull();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "batch_size: 2 | seed: 1 | seed is 1, and the checkpoint's run has 0",
                "batch_size: 2 | shuffle: 'NONE' | shuffle is none, and the checkpoint's run has full",
                "batch_size: 2 | max_tokens: 9 | max_tokens is 9, and the checkpoint's run has none",
                "max_tokens: 9 | too_long: 'ALONE' | too_long is alone, and the checkpoint's run has drop",
                "batch_size: 2, order_by_length: true | batch_size: 3 | batch_size is 3, and the checkpoint's run has 2"
            })
    void resumedRunMayNotChangeItsOrder(String first, String change, String words) {
        assertRefused(() -> resume(plan(first, 12), 1, change), ErrorCode.INVALID_REQUEST, words);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "seed: 1 | batch_size is missing",
                "batch_size: 2, max_tokens: 9 | batch_size does not go with max_tokens",
                "batch_size: 2, block_size: 4 | block_size goes only with shuffle",
                "batch_size: 2, sort_window: 4 | sort_window goes only with",
                "batch_size: 2, epochs: 1.5 | epochs is 1.5",
                "max_tokens: 1, batch_multiple: 2 | max_tokens leaves none of the 12 samples"
            })
    void optionsThatDoNotFitAreRefusedByName(String fields, String words) {
        assertRefused(() -> plan(fields, 12), ErrorCode.INVALID_REQUEST, words);
    }

    @Test
    void checkpointResumesOnlyOnTheSameSamples() {
        UUID checkpoint = UUID.randomUUID();
        Resuming.requireSameSamples(checkpoint, VERSION, new Described("two", "abc", "{stride: 1}", Optional.empty()));

        RunVersion other = new Described("three", "def", "{stride: 2}", Optional.empty());
        assertRefused(
                () -> Resuming.requireSameSamples(checkpoint, VERSION, other),
                ErrorCode.CHECKPOINT_MISMATCH,
                "would read version three. They differ in spec.stride (1, then 2)");
    }
}
