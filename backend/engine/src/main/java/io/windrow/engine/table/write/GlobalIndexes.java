package io.windrow.engine.table.write;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.globalindex.GlobalIndexBuilderUtils;
import org.apache.paimon.globalindex.ScanResult;
import org.apache.paimon.globalindex.sorted.SortedGlobalIndexScanner;
import org.apache.paimon.globalindex.sorted.SortedGlobalIndexWriter;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.SpecialFields;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.TableCommitImpl;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.Split;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.InternalRowUtils;
import org.apache.paimon.utils.Range;

/** Builds Paimon's global btree indexes, which Paimon itself builds only from Flink and Spark. */
public final class GlobalIndexes {
    private static final String BTREE = "btree";
    /** This many keys are sorted in memory and become one index file. */
    private static final long ROWS_PER_SHARD = 500_000;

    private GlobalIndexes() {}

    /** Indexes the rows that each column's index lacks. Commits nothing if there are none. */
    public static void extend(FileStoreTable table, List<String> columns, String commitUser) throws Exception {
        List<CommitMessage> built = new ArrayList<>();
        try (TableCommitImpl committer = table.newCommit(commitUser)) {
            try {
                for (String column : columns) {
                    build(table, column, built);
                }
            } catch (IOException | RuntimeException e) {
                committer.abort(built);
                throw e;
            }
            if (!built.isEmpty()) {
                committer.commit(built);
            }
        }
    }

    private static void build(FileStoreTable table, String column, List<CommitMessage> built) throws IOException {
        ScanResult<DataSplit> missing = new SortedGlobalIndexScanner(table, BTREE)
                .withIndexFields(List.of(column))
                .incrementalScan()
                .orElse(null);
        if (missing == null) {
            return;
        }
        SortedGlobalIndexWriter writer = new SortedGlobalIndexWriter(table, BTREE).withIndexFields(List.of(column));
        for (Map.Entry<BinaryRow, Map<Range, List<Split>>> partition : GlobalIndexBuilderUtils.groupSplitsByRange(
                        missing.rowRangeIndex(), missing.entries())
                .entrySet()) {
            for (Map.Entry<Range, List<Split>> shard : GlobalIndexBuilderUtils.shardSplitsByRowRange(
                            partition.getValue(), ROWS_PER_SHARD)
                    .entrySet()) {
                built.addAll(writer.buildForSinglePartition(
                        shard.getKey(),
                        partition.getKey(),
                        sortedKeys(table, column, shard.getValue()).iterator(),
                        missing.scanSnapshotId()));
            }
        }
    }

    /** Rows of key and row id, null keys first. */
    private static List<InternalRow> sortedKeys(FileStoreTable table, String column, List<Split> splits)
            throws IOException {
        RowType read = SpecialFields.rowTypeWithRowId(table.rowType().project(column));
        DataType type = read.getTypeAt(0);
        InternalRow.FieldGetter key = InternalRow.createFieldGetter(type, 0);
        List<InternalRow> keys = new ArrayList<>();
        try (RecordReader<InternalRow> rows =
                table.newReadBuilder().withReadType(read).newRead().createReader(splits)) {
            rows.forEachRemaining(row ->
                    keys.add(GenericRow.of(InternalRowUtils.copy(key.getFieldOrNull(row), type), row.getLong(1))));
        }
        keys.sort(Comparator.comparing(
                key::getFieldOrNull,
                Comparator.nullsFirst((left, right) -> InternalRowUtils.compare(left, right, type.getTypeRoot()))));
        return keys;
    }
}
