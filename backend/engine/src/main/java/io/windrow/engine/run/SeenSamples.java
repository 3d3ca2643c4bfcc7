package io.windrow.engine.run;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.order.RunSteps;
import io.windrow.engine.version.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Every sample that a chain of runs has read, in order, with the epoch and the step that served it. */
public final class SeenSamples implements BatchSource {
    private final Samples samples;
    private final List<Stretch> stretches = new ArrayList<>();
    private long rows;

    /** The rows of one leg. They begin at {@code firstRow}, and leave out the run's first {@code skipped} samples. */
    private record Stretch(UUID run, RunSteps steps, long firstRow, long skipped, long rows) {}

    /** @param from null for the whole chain, or the first step of the last leg to list */
    public SeenSamples(Samples samples, RunSteps chain, List<Leg> legs, @Nullable Long from) {
        this.samples = samples;
        for (Leg leg : from == null ? legs : legs.subList(legs.size() - 1, legs.size())) {
            RunSteps steps = leg.steps(chain);
            try {
                long skipped = steps.samplesBefore(from == null ? 0 : Math.min(from, leg.until()));
                long count = steps.samplesBefore(leg.until()) - skipped;
                stretches.add(new Stretch(leg.run(), steps, rows, skipped, count));
                rows = Math.addExact(rows, count);
            } catch (ArithmeticException e) {
                throw new WindrowException(
                        ErrorCode.TOO_LARGE,
                        "Step %d lies beyond 2^63 samples. Give a smaller until.".formatted(leg.until()));
            }
        }
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public List<OutputColumn> plan(long first, int count) {
        long[] indices = new long[count];
        long[] epochs = new long[count];
        long[] steps = new long[count];
        BinaryString[] runs = new BinaryString[count];
        int row = 0;
        for (Stretch stretch : stretches) {
            while (row < count && first + row < stretch.firstRow() + stretch.rows()) {
                long nth = stretch.skipped() + first + row - stretch.firstRow();
                long step = stretch.steps().stepOf(nth);
                long[] batch = stretch.steps().indices(step, 0, 1);
                int within = (int) (nth - stretch.steps().samplesBefore(step));
                int end = Math.min(count, row + batch.length - within);
                System.arraycopy(batch, within, indices, row, end - row);
                Arrays.fill(epochs, row, end, stretch.steps().epoch(step));
                Arrays.fill(steps, row, end, step);
                Arrays.fill(
                        runs, row, end, BinaryString.fromString(stretch.run().toString()));
                row = end;
            }
        }
        List<OutputColumn> own = List.of(
                new OutputColumn.Computed("epoch", DataTypes.BIGINT(), i -> epochs[i]),
                new OutputColumn.Computed("step", DataTypes.BIGINT(), i -> steps[i]),
                new OutputColumn.Computed("_run", DataTypes.STRING(), i -> runs[i]));
        Set<String> taken = own.stream().map(OutputColumn::name).collect(Collectors.toSet());
        List<OutputColumn> plan = new ArrayList<>(own.subList(0, 2));
        for (OutputColumn key : samples.keys(indices)) {
            plan.add(
                    taken.contains(key.name()) && key instanceof OutputColumn.Stored stored
                            ? stored.named("key." + key.name())
                            : key);
        }
        plan.add(own.get(2));
        return plan;
    }
}
