package io.windrow.engine.streams.align;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.ColumnAlignment;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/** Measures how far each column's messages are from their rows' times. */
final class Ages {
    /** With more rows, the quantiles come from a random sample of about this many. */
    private static final int MOST_SAMPLED = 1 << 20;

    private static final int ROWS_PER_CHECK = 1 << 14;

    private Ages() {}

    static Map<String, ColumnAlignment> of(Alignment alignment, RowReader rows, BitSet rowIds, Progress progress) {
        Map<String, ColumnAlignment> report = new LinkedHashMap<>();
        alignment
                .columns()
                .forEach((name, feeds) -> report.put(name, measure(alignment, feeds, rows, rowIds, progress)));
        return report;
    }

    private static ColumnAlignment measure(
            Alignment alignment, List<Feed> feeds, RowReader rows, BitSet rowIds, Progress progress) {
        SplittableRandom random = new SplittableRandom(0);
        int count = rowIds.cardinality();
        DoubleArrayList sample = new DoubleArrayList();
        long oldest = 0;
        long stale = 0;
        for (int row = rowIds.nextSetBit(0); row >= 0; row = rowIds.nextSetBit(row + 1)) {
            if (row % ROWS_PER_CHECK == 0) {
                progress.checkCancelled();
            }
            long age = rows.at(row).age(feeds);
            oldest = Math.max(oldest, age);
            if (random.nextInt(count) < MOST_SAMPLED) {
                sample.add((double) age / 1e9);
            }
            if (age > alignment.maxGap()) {
                stale++;
                if (alignment.normalForm().onGap() == AlignSpec.OnGap.ERROR) {
                    throw refusal(feeds, rows, age);
                }
            }
        }
        // This type interpolates between ranks as NumPy does.
        Percentile quantiles = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
        quantiles.setData(sample.isEmpty() ? new double[] {0} : sample.toDoubleArray());
        return new ColumnAlignment(
                new ColumnAlignment.MessageAges(quantiles.evaluate(50), quantiles.evaluate(99), (double) oldest / 1e9),
                stale);
    }

    private static WindrowException refusal(List<Feed> feeds, RowReader row, long age) {
        Feed oldest = feeds.stream()
                .filter(feed -> row.age(List.of(feed)) == age)
                .findFirst()
                .orElseThrow();
        return WindrowException.field(
                ErrorCode.INVALID_DATA,
                "/spec/align/max_gap_s",
                "In %s, frame %d of episode %d uses a message of topic '%s' that is %s s away, and on_gap is error. Raise max_gap_s, set on_gap to drop or hold, or exclude the episode."
                        .formatted(
                                row.take().recording().label(),
                                row.frame(),
                                row.take().number(),
                                oldest.topic(),
                                (double) age / 1e9));
    }
}
