package io.windrow.engine.sequences;

import io.windrow.engine.job.Progress;
import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.Range;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Origins;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A spec's {@code limits}. Each is null where it is not set. */
public record RowLimits(
        @Nullable Double fractionOfFiles,
        @Nullable @Range(min = 0) Long files,
        @Nullable @Range(min = 0) Long rowGroups,
        @Nullable @Range(min = 0) Long rows) {
    static final RowLimits NONE = new RowLimits(null, null, null, null);

    void check(SpecNode at) {
        if (fractionOfFiles != null && (fractionOfFiles <= 0 || fractionOfFiles > 1)) {
            at.field("fraction_of_files").expected("a number above 0, up to 1");
        }
    }

    boolean needOrigins() {
        return fractionOfFiles != null || files != null || rowGroups != null;
    }

    /** The last row id within the limits on files and row groups. Only those that hold a row of the query are counted. */
    long lastRowId(Query query, List<Origins.Stretch> all, Progress progress) {
        IntArrayList fileNumbers = new IntArrayList();
        List<Origins.Stretch> used = new ArrayList<>();
        BitSet matching = matching(query, all, progress);
        int fileCount = 0;
        boolean isNewFile = true;
        for (int i = 0; i < all.size(); i++) {
            isNewFile |= i > 0
                    && (all.get(i).rowGroup() == 0
                            || !all.get(i).file().equals(all.get(i - 1).file()));
            if (matching.get(i)) {
                fileCount += isNewFile ? 1 : 0;
                isNewFile = false;
                fileNumbers.add(fileCount);
                used.add(all.get(i));
            }
        }
        long mostFiles = Math.min(
                Objects.requireNonNullElse(files, Long.MAX_VALUE),
                fractionOfFiles == null ? Long.MAX_VALUE : Math.max(1, Math.round(fractionOfFiles * fileCount)));
        long kept = Math.min(
                Objects.requireNonNullElse(rowGroups, Long.MAX_VALUE),
                fileNumbers.intStream().filter(number -> number <= mostFiles).count());
        return kept == 0
                ? -1
                : used.get((int) kept - 1).firstRowId()
                        + used.get((int) kept - 1).rows()
                        - 1;
    }

    private static BitSet matching(Query query, List<Origins.Stretch> all, Progress progress) {
        BitSet matching = new BitSet();
        if (query.where() == null && query.limit() == null) {
            matching.set(0, all.size());
            return matching;
        }
        try (RowCursor cursor =
                query.table().scan(Scan.of(List.of()).where(query.where())).reportingTo(progress)) {
            int stretch = 0;
            for (long left = Objects.requireNonNullElse(query.limit(), Long.MAX_VALUE);
                    left > 0 && cursor.next();
                    left--) {
                while (stretch + 1 < all.size() && all.get(stretch + 1).firstRowId() <= cursor.rowId()) {
                    stretch++;
                }
                matching.set(stretch);
            }
        }
        return matching;
    }
}
