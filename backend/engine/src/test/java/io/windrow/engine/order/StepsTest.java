package io.windrow.engine.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class StepsTest {
    private record Batch(long epoch, List<Long> indices) {}

    /** Writes every epoch out and cuts it up. */
    private static List<Batch> model(Steps steps) {
        List<Batch> batches = new ArrayList<>();
        for (long epoch = steps.start().epoch(); epoch < steps.epochs(); epoch++) {
            List<Long> order = LongStream.range(
                            epoch == steps.start().epoch() ? steps.start().offset() : 0, steps.samples())
                    .map(steps.shuffle().epoch(steps.samples(), epoch))
                    .boxed()
                    .toList();
            for (int from = 0; from < order.size(); from += steps.batchSize()) {
                List<Long> batch = order.subList(from, Math.min(order.size(), from + steps.batchSize()));
                if (batch.size() == steps.batchSize() || !steps.dropLast()) {
                    batches.add(new Batch(epoch, batch));
                }
            }
        }
        return batches;
    }

    private static List<Batch> served(Steps steps, int worldSize) {
        return LongStream.range(0, steps.total())
                .mapToObj(step -> new Batch(
                        steps.epoch(step),
                        IntStream.range(0, worldSize)
                                .mapToObj(rank -> steps.indices(step, rank, worldSize))
                                .flatMapToLong(Arrays::stream)
                                .boxed()
                                .toList()))
                .toList();
    }

    @Property(tries = 300, seed = "2")
    void aRunResumedAtAnyStepMatchesTheModelOnAnyNumberOfRanks(
            @ForAll @IntRange(min = 1, max = 25) int samples,
            @ForAll @IntRange(min = 1, max = 9) int batchSize,
            @ForAll @IntRange(min = 1, max = 9) int laterBatchSize,
            @ForAll @IntRange(min = 1, max = 11) int worldSize,
            @ForAll boolean dropLast) {
        Shuffle shuffle = new Shuffle.Full(samples);
        Steps run = new Steps(samples, shuffle, batchSize, dropLast, 3L, Position.START);
        List<Batch> whole = served(run, worldSize);
        assertThat(whole).isEqualTo(model(run));

        long read = 0;
        for (int step = 0; step <= whole.size(); step++) {
            Steps same = new Steps(samples, shuffle, batchSize, dropLast, 3L, run.position(step));
            assertThat(served(same, 1)).isEqualTo(whole.subList(step, whole.size()));
            Steps resized = new Steps(samples, shuffle, laterBatchSize, dropLast, 3L, run.position(step));
            assertThat(served(resized, 2)).isEqualTo(model(resized));

            assertThat(run.samplesBefore(step)).isEqualTo(read);
            if (step < whole.size()) {
                assertThat(run.stepOf(read)).isEqualTo(step);
                read += whole.get(step).indices().size();
                assertThat(run.stepOf(read - 1)).isEqualTo(step);
            }
        }
    }
}
