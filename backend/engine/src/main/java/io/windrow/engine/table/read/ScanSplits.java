package io.windrow.engine.table.read;

import java.util.List;
import org.apache.paimon.globalindex.IndexedSplit;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.QueryAuthSplit;
import org.apache.paimon.table.source.Split;

/** Answers questions about the splits that Paimon plans for a scan. */
public final class ScanSplits {
    private ScanSplits() {}

    public static long rowCount(List<Split> splits) {
        return splits.stream()
                .mapToLong(split -> split.mergedRowCount().orElse(split.rowCount()))
                .sum();
    }

    /** The split that lists the data files. Access rules and global indexes each wrap it in another. */
    public static DataSplit unwrap(Split split) {
        if (split instanceof QueryAuthSplit authorised) {
            return unwrap(authorised.split());
        }
        return split instanceof IndexedSplit indexed ? indexed.dataSplit() : (DataSplit) split;
    }
}
