package io.windrow.engine.transform;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.stats.ColumnSummary;
import io.windrow.engine.stats.RunningSummary;
import io.windrow.engine.stats.Statistics;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;
import tools.jackson.databind.json.JsonMapper;

/** Goes through samples to fit a chain's normalisations, and to find the rows that it cannot transform. It reads no picture. */
public record Fitter(CacheFolder cache, ColumnCache columns, Statistics statistics) {
    private static final int NUMBERS_AT_ONCE = 1 << 19;

    /** What the cache keeps. */
    record Outcome(List<ColumnSummary> statistics, List<String> warnings) {}

    /** Fits a chain, or finds its fit under {@code identity}, which is equal wherever the chain and the numbers are. */
    public Fit fit(Chain chain, WindowSource source, String identity, Progress progress) {
        ByteBuffer stored = cache.get("fit-" + identity, () -> {
            Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>());
            chain.normalizers.forEach(each -> outcome.statistics().add(fit(each, source, outcome, progress)));
            return ByteBuffer.wrap(JsonMapper.shared().writeValueAsBytes(outcome));
        });
        Outcome outcome = JsonMapper.shared()
                .readValue(UTF_8.decode(stored.duplicate().rewind()).toString(), Outcome.class);
        outcome.warnings().forEach(warning -> progress.warn("VALUES_NOT_FINITE", warning));
        return Fit.of(chain, outcome.statistics());
    }

    /** Throws now what a batch would throw in the middle of a training. */
    public void requireTransformable(Chain chain, Fit fit, WindowSource source, String identity, Progress progress) {
        if (chain.hasRotations) {
            var unused = cache.get("transformable-" + identity, () -> {
                for (Flow flow : chain.outputs.values()) {
                    blocks(flow, source, fit.statistics(), progress).forEach(block -> {
                        var unusedValues = flow.values().apply(block);
                    });
                }
                return ByteBuffer.allocate(1);
            });
        }
    }

    private ColumnSummary fit(Normalizer step, WindowSource source, Outcome earlier, Progress progress) {
        Layout layout = step.input().layout();
        int[] dims = step.dims();
        double[] row = new double[dims.length];
        String firstFault = null;
        try (RunningSummary summary = statistics.running(source.count() * layout.steps(), step.statisticsCount())) {
            for (Block block : blocks(step.input(), source, earlier.statistics(), progress)) {
                double[] values = step.input().values().apply(block);
                BitSet padding = block.padding(layout);
                for (int slot = padding.nextClearBit(0);
                        slot < values.length / layout.width();
                        slot = padding.nextClearBit(slot + 1)) {
                    for (int i = 0; i < dims.length; i++) {
                        row[i] = values[slot * layout.width() + dims[i]];
                        if (firstFault == null && !Double.isFinite(row[i])) {
                            firstFault =
                                    "%s in dimension %d at %s".formatted(row[i], dims[i], block.describe(layout, slot));
                        }
                    }
                    summary.add(step.firstStatistic(slot), row);
                }
            }
            if (firstFault != null) {
                earlier.warnings()
                        .add(
                                "'%s' has values that are not finite, first %s. The statistics leave them out, but trainers get them. Trim or exclude such rows."
                                        .formatted(layout.name(), firstFault));
            }
            return summary.summaryOfAll(progress);
        } catch (IOException e) {
            throw WindrowException.from(e, "sorting the values of column '%s'".formatted(layout.name()));
        }
    }

    private Iterable<Block> blocks(Flow flow, WindowSource source, List<ColumnSummary> fitted, Progress progress) {
        long size = Math.max(
                1,
                NUMBERS_AT_ONCE
                        / flow.layout().steps()
                        / Math.max(8, flow.layout().width()));
        return () -> LongStream.iterate(0, first -> first < source.count(), first -> first + size)
                .mapToObj(first -> {
                    progress.checkCancelled();
                    progress.report(first, source.count(), "samples");
                    return new Block(
                            source,
                            LongStream.range(first, Math.min(source.count(), first + size))
                                    .toArray(),
                            fitted,
                            columns);
                })
                .iterator();
    }
}
