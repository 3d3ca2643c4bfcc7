package io.windrow.engine.stats;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.OutputField;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Computes the statistics of samples as they are served: each row once for every window that it is in, without padding. */
public final class SampleStatistics {
    private static final int NUMBERS_AT_ONCE = 1 << 19;

    private final Statistics statistics;
    private final ColumnCache cache;

    public SampleStatistics(Statistics statistics, ColumnCache cache) {
        this.statistics = statistics;
        this.cache = cache;
    }

    /**
     * Measures the tensors that have a time axis.
     *
     * @param ofRows the statistics of the version's rows, which stand for its cameras and for what has no windows
     */
    public Map<String, ColumnSummary> of(
            BatchSource samples, List<OutputField> fields, Map<String, ColumnSummary> ofRows, Progress progress) {
        Map<String, ColumnSummary> summaries = new LinkedHashMap<>();
        for (OutputField field : fields) {
            int width = field.shape().stream().skip(1).reduce(1, Math::multiplyExact);
            if (field.role().equals("tensor") && field.offsets() != null && width <= Statistics.MAX_DIMENSIONS) {
                summaries.put(field.name(), measure(samples, field, width, progress));
            } else if (ofRows.containsKey(field.name())) {
                summaries.put(field.name(), ofRows.get(field.name()));
            }
        }
        return summaries;
    }

    private ColumnSummary measure(BatchSource samples, OutputField field, int width, Progress progress) {
        int steps = field.shape().get(0);
        int atOnce = Math.max(1, NUMBERS_AT_ONCE / steps / Math.max(64, width));
        double[] row = new double[width];
        try (RunningSummary summary = statistics.running(samples.rows() * steps, width)) {
            for (long first = 0; first < samples.rows(); first += atOnce) {
                progress.checkCancelled();
                progress.report(first, samples.rows(), "samples");
                int count = (int) Math.min(atOnce, samples.rows() - first);
                Map<String, OutputColumn> plan = samples.plan(first, count).stream()
                        .collect(Collectors.toMap(OutputColumn::name, column -> column));
                double[] values = ((OutputColumn.Floats)
                                Objects.requireNonNull(plan.get(field.name())).floats(cache))
                        .values()
                        .get();
                // A mask that all columns share is longer than a column that has only its anchor, which is never
                // padding.
                BitSet padding = plan.get(field.mask()) instanceof OutputColumn.Mask mask && mask.steps() == steps
                        ? mask.bits()
                        : new BitSet();
                for (int slot = padding.nextClearBit(0); slot < count * steps; slot = padding.nextClearBit(slot + 1)) {
                    System.arraycopy(values, slot * width, row, 0, width);
                    summary.add(0, row);
                }
            }
            return summary.summaryOfAll(progress);
        } catch (IOException e) {
            throw WindrowException.from(e, "sorting the values of column '%s'".formatted(field.name()));
        }
    }
}
