package io.windrow.engine.temporal.tables;

import io.windrow.engine.job.Progress;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.temporal.arrays.Scatter;
import io.windrow.engine.temporal.arrays.Scratch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.List;
import org.apache.paimon.data.InternalRow;

/**
 * Indexes a foreign key in both directions. Each row has its target. Each target has the rows that refer to it, its
 * referrers, as one stretch of a shared array, in row order. A place is a position in that array.
 */
public final class LinkIndex {
    public static final int ARRAYS = 4;

    private final TableIndex from;
    private final IntBuffer targets;
    private final IntBuffer starts;
    private final IntBuffer referrers;
    private final LongBuffer missing;

    /** Wraps the arrays that {@link #build} made. */
    public LinkIndex(TableIndex from, List<ByteBuffer> arrays) {
        this.from = from;
        targets = arrays.get(0).asIntBuffer();
        starts = arrays.get(1).asIntBuffer();
        referrers = arrays.get(2).asIntBuffer();
        missing = arrays.get(3).asLongBuffer();
    }

    /** Scans the foreign key and makes the arrays of its index. */
    public static List<ByteBuffer> build(
            LinkSpec link, TableIndex from, TableIndex to, Scratch scratch, Progress progress) throws IOException {
        Scatter found = new Scatter(scratch, from.count(), Integer.BYTES);
        ByteBuffer startBytes = scratch.zeros(to.count() + 1);
        IntBuffer starts = startBytes.asIntBuffer();
        long[] missing = new long[2];
        KeyFinder finder = new KeyFinder(link.column().type(), link.to().keyType(), to);
        InternalRow.FieldGetter keyOf =
                InternalRow.createFieldGetter(link.column().type(), 0);
        try (RowCursor cursor = link.from()
                .snapshot()
                .scan(Scan.of(List.of(link.column().name()))
                        .where(link.from().query().where()))) {
            cursor.reportingTo(progress);
            for (int nth = 0; nth < from.count() && cursor.next(); ) {
                if (from.nthSmallestId(nth) == cursor.rowId()) {
                    int row = from.inIdOrder(nth++);
                    int target = finder.find(keyOf.getFieldOrNull(cursor.row()));
                    if (target < 0) {
                        missing[target == KeyFinder.NO_KEY ? 0 : 1]++;
                    } else {
                        found.put(row, target);
                        starts.put(target, starts.get(target) + 1);
                    }
                }
            }
        }
        // A counting sort: each count becomes its target's end, and filling from the last row brings it back to the
        // start.
        for (int target = 1; target <= to.count(); target++) {
            starts.put(target, starts.get(target) + starts.get(target - 1));
        }
        ByteBuffer targets = found.finish();
        Scatter referrers = new Scatter(scratch, starts.get(to.count()), Integer.BYTES);
        for (int row = from.count() - 1; row >= 0; row--) {
            int target = targets.getInt(row * Integer.BYTES);
            if (target >= 0) {
                starts.put(target, starts.get(target) - 1);
                referrers.put(starts.get(target), row);
            }
        }
        return List.of(targets, startBytes, referrers.finish(), Scratch.longs(missing));
    }

    /** The row that this one refers to, or -1. */
    public int target(int row) {
        return targets.get(row);
    }

    /** The place of a target's first referrer. */
    public int start(int target) {
        return starts.get(target);
    }

    /** The place after the target's last referrer whose time is at most {@code until}. */
    public int end(int target, long until) {
        int low = starts.get(target);
        int high = starts.get(target + 1);
        if (!from.isTimed()) {
            return high;
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (from.time(referrers.get(middle)) <= until) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public int referrer(int place) {
        return referrers.get(place);
    }

    public long nullKeys() {
        return missing.get(0);
    }

    public long danglingKeys() {
        return missing.get(1);
    }
}
