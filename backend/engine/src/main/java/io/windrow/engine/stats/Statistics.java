package io.windrow.engine.stats;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.batch.WidePlans;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.table.Column;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Computes statistics of the numeric and camera columns of a version, one column at a time. */
public final class Statistics {
    /** Beyond this many rows, quantiles come from a random sample of about this many. */
    public static final long EXACT_ROWS = 10_000_000;

    /** A column with more numbers in a row gets no statistics. */
    public static final int MAX_DIMENSIONS = 16_384;

    private static final int SAMPLED_FRAMES = 256;

    private static final int ROWS_AT_ONCE = 1 << 14;

    private final ColumnCache cache;
    private final CacheFolder scratch;
    private final FrameReader frames;
    private final long exactRows;
    private final int sampledFrames;

    public Statistics(ColumnCache cache, CacheFolder scratch, FrameReader frames, long exactRows) {
        this(cache, scratch, frames, exactRows, SAMPLED_FRAMES);
    }

    private Statistics(ColumnCache cache, CacheFolder scratch, FrameReader frames, long exactRows, int sampledFrames) {
        this.sampledFrames = sampledFrames;
        this.cache = cache;
        this.scratch = scratch;
        this.frames = frames;
        this.exactRows = exactRows;
    }

    /** The same with another number of frames sampled from each camera. */
    public Statistics sampling(int framesOfACamera) {
        return new Statistics(cache, scratch, frames, exactRows, framesOfACamera);
    }

    /**
     * Starts a summary of values that are not in a table. {@code values} is the number that each dimension will get.
     */
    public RunningSummary running(long values, int dimensions) {
        return new RunningSummary(new NumberTally(scratch), dimensions, (double) exactRows / (double) values);
    }

    /** The columns that get statistics: numbers, booleans and cameras. */
    public static List<Column> columnsOf(Function<@Nullable List<String>, BatchSource> rowsOf) {
        return OutputColumn.stored(rowsOf.apply(null).plan(0, 0)).stream()
                .filter(column -> column.isCamera() || column.isNumeric())
                .toList();
    }

    /**
     * The statistics of each column. {@code rowsOf} reads the version's rows with the named columns, or with all for
     * null.
     */
    public Map<String, ColumnSummary> of(Function<@Nullable List<String>, BatchSource> rowsOf, Progress progress) {
        List<Column> columns = columnsOf(rowsOf);
        WidePlans.loadFirstRows(rowsOf, cache);
        Map<String, ColumnSummary> summaries = new LinkedHashMap<>();
        for (Column column : columns) {
            BatchSource rows = rowsOf.apply(List.of(column.name()));
            long before = columns.indexOf(column) * rows.rows();
            LongConsumer reached = row -> {
                progress.checkCancelled();
                progress.report(before + row, columns.size() * rows.rows(), "values");
            };
            try {
                ColumnSummary summary =
                        column.isCamera() ? pixels(rows, reached) : numbers(column, rows, reached, progress);
                if (summary != null) {
                    summaries.put(column.name(), summary);
                }
            } catch (IOException e) {
                throw WindrowException.from(e, "sorting the values of column '%s'".formatted(column.name()));
            }
            reached.accept(rows.rows());
        }
        return summaries;
    }

    /**
     * Divides the rows into equal ranges and samples one frame from each, at a random place so that periodic motion
     * causes no bias.
     */
    private ColumnSummary pixels(BatchSource rows, LongConsumer reached) {
        SplittableRandom random = new SplittableRandom(0);
        long stretches = Math.min(sampledFrames, rows.rows());
        List<FrameRequest> sample = new ArrayList<>();
        for (long stretch = 0; stretch < stretches; stretch++) {
            long row = random.nextLong(stretch * rows.rows() / stretches, (stretch + 1) * rows.rows() / stretches);
            reached.accept(row);
            FrameRequest frame = Slots.of(rows, row, 1, cache).frame(0);
            if (frame != null) {
                sample.add(frame);
            }
        }
        Depth depth = ((OutputColumn.Stored) rows.plan(0, 0).get(0)).read().depth();
        if (depth != null) {
            return DepthTally.summary(frames.inspect(sample, (picture, size) -> DepthTally.of(depth.values(picture))));
        }
        PixelTally tally = new PixelTally();
        frames.inspect(sample, PixelTally::histogram).forEach(tally::add);
        return tally.summary();
    }

    /** Null for a column with too many dimensions. */
    private @Nullable ColumnSummary numbers(Column column, BatchSource rows, LongConsumer reached, Progress progress)
            throws IOException {
        SplittableRandom random = new SplittableRandom(0);
        DoubleArrayList values = new DoubleArrayList();
        try (NumberTally tally = new NumberTally(scratch)) {
            for (long first = 0; first < rows.rows(); first += ROWS_AT_ONCE) {
                reached.accept(first);
                Slots slots = Slots.of(rows, first, (int) Math.min(ROWS_AT_ONCE, rows.rows() - first), cache);
                for (int slot = 0; slot < slots.count(); slot++) {
                    slots.numbers(slot, values);
                    if (values.size() > MAX_DIMENSIONS) {
                        progress.warn(
                                "TOO_MANY_DIMENSIONS",
                                "Column '%s' has %d numbers in a row, so it gets no statistics. They cover up to %d."
                                        .formatted(column.name(), values.size(), MAX_DIMENSIONS));
                        return null;
                    }
                    boolean keep = random.nextLong(rows.rows()) < exactRows;
                    for (int i = 0; i < values.size(); i++) {
                        tally.add(i, values.getDouble(i), keep);
                    }
                    tally.endRow();
                }
            }
            return tally.summary(progress);
        }
    }
}
