package io.windrow.engine.stats;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.job.Progress;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.math3.util.KthSelector;
import org.jspecify.annotations.Nullable;

/**
 * Accumulates the statistics of one column, row by row. The values needed for quantiles are kept in a scratch file, so
 * only one dimension is in memory at a time.
 */
final class NumberTally implements AutoCloseable {
    private static final int BUFFERED_VALUES = 1 << 21;
    private static final int BLOCK_VALUES = 1 << 14;
    private static final int PIVOTS = (1 << 10) - 1;

    private final CacheFolder scratch;
    private final List<Dimension> dimensions = new ArrayList<>();
    private @Nullable FileChannel file;
    private int buffered;
    private long rows;
    private boolean rowHasValue;

    private static final class Dimension {
        private final DoubleArrayList waiting = new DoubleArrayList(0);
        /** The position and the number of values of each block in the file. */
        private final LongArrayList blocks = new LongArrayList(0);

        private int kept;
        private long count;
        private double min = Double.POSITIVE_INFINITY;
        private double max = Double.NEGATIVE_INFINITY;
        private double mean;
        private double squaredDeviations;
    }

    NumberTally(CacheFolder scratch) {
        this.scratch = scratch;
    }

    /** Adds one number, with NaN for a null. Without {@code keep}, it counts for everything but the quantiles. */
    void add(int position, double value, boolean keep) {
        while (dimensions.size() <= position) {
            dimensions.add(new Dimension());
        }
        if (!Double.isFinite(value)) {
            return;
        }
        Dimension dimension = dimensions.get(position);
        rowHasValue = true;
        dimension.min = Math.min(dimension.min, value);
        dimension.max = Math.max(dimension.max, value);
        // Welford's method, which stays exact for values far from zero.
        double step = value - dimension.mean;
        dimension.mean += step / (double) ++dimension.count;
        dimension.squaredDeviations += step * (value - dimension.mean);
        if (keep) {
            dimension.waiting.add(value);
            dimension.kept++;
            buffered++;
        }
    }

    void endRow() throws IOException {
        rows += rowHasValue ? 1 : 0;
        rowHasValue = false;
        if (buffered >= BUFFERED_VALUES) {
            spill();
        }
    }

    private void spill() throws IOException {
        FileChannel out = file != null ? file : scratch.scratchFile();
        file = out;
        ByteBuffer block = ByteBuffer.allocate(BLOCK_VALUES * Double.BYTES);
        for (Dimension dimension : dimensions) {
            for (int from = 0; from < dimension.waiting.size(); from += BLOCK_VALUES) {
                int count = Math.min(BLOCK_VALUES, dimension.waiting.size() - from);
                dimension.blocks.add(out.position());
                dimension.blocks.add(count);
                block.clear()
                        .limit(count * Double.BYTES)
                        .asDoubleBuffer()
                        .put(dimension.waiting.elements(), from, count);
                while (block.hasRemaining()) {
                    out.write(block);
                }
            }
            dimension.waiting.clear();
            dimension.waiting.trim();
        }
        buffered = 0;
    }

    ColumnSummary summary(Progress progress) throws IOException {
        List<Distribution> distributions = new ArrayList<>();
        for (Dimension dimension : dimensions) {
            progress.checkCancelled();
            double[] values = keptValues(dimension);
            // Finding ten ranks is several times as fast as sorting.
            int[] pivots = new int[PIVOTS];
            Arrays.fill(pivots, -1);
            KthSelector selector = new KthSelector();
            distributions.add(new Distribution(
                    dimension.min,
                    dimension.max,
                    dimension.count == 0 ? Double.NaN : dimension.mean,
                    Math.sqrt(dimension.squaredDeviations / (double) dimension.count),
                    Distribution.quantiles(values.length, rank -> selector.select(values, pivots, (int) rank))));
        }
        return ColumnSummary.of(rows, distributions);
    }

    private double[] keptValues(Dimension dimension) throws IOException {
        double[] values = Arrays.copyOf(dimension.waiting.elements(), dimension.kept);
        int filled = dimension.waiting.size();
        for (int i = 0; i < dimension.blocks.size(); i += 2) {
            int count = (int) dimension.blocks.getLong(i + 1);
            ByteBuffer block = ByteBuffer.allocate(count * Double.BYTES);
            while (block.hasRemaining()) {
                if (Objects.requireNonNull(file).read(block, dimension.blocks.getLong(i) + block.position()) < 0) {
                    throw new java.io.EOFException("A scratch file was cut short");
                }
            }
            block.flip().asDoubleBuffer().get(values, filled, count);
            filled += count;
        }
        return values;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
