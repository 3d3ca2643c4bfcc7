package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.catalog.OverwriteOptions;
import io.windrow.engine.table.pypaimon.Companions;
import io.windrow.engine.table.pypaimon.PypaimonLayout;
import io.windrow.engine.table.pypaimon.RobotInfo;
import io.windrow.engine.table.pypaimon.TextJoin;
import io.windrow.engine.table.read.ScanSplits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.Split;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the latest rows of any Paimon table, with or without row ids, in the form that a {@link TableWriter} takes. */
public final class TableCopy {
    private final FileStoreTable table;
    private final List<Column> columns;
    private final TextJoin join;
    private final JsonNode robot;
    private final ReadBuilder read;
    private final List<Split> splits;
    private final Blobs blobs;

    private TableCopy(Warehouse warehouse, TableName name, List<Column> target) {
        // Reading blobs as descriptors lets each video be copied once, and keeps blobs out of memory.
        this.table = source(warehouse, name).copy(Map.of("blob-as-descriptor", "true"));
        Map<String, String> options = OverwriteOptions.current(table);
        Companions companions = new Snapshots(warehouse).companions(name, options, null);
        PypaimonLayout layout = PypaimonLayout.of(table.schema(), companions);
        List<String> targetNames = target.stream().map(Column::name).toList();
        this.columns = PypaimonLayout.columns(table.schema().copy(options), layout).stream()
                .filter(column -> target.isEmpty()
                        || targetNames.contains(column.name())
                        || table.rowType().containsField(column.name()))
                .toList();
        this.join = new TextJoin(columns.stream().map(Column::name).toList(), table.rowType(), layout);
        this.robot = RobotInfo.of(companions);
        this.blobs = new Blobs(
                table, warehouse.links(), e -> WindrowException.from(e, "reading table '%s'".formatted(name)));
        this.read = table.newReadBuilder();
        this.splits = new ArrayList<>(read.newScan().plan().splits());
        splits.sort(Comparator.comparingLong(TableCopy::firstRowId));
    }

    /** Refuses a table that cannot be copied, without planning the read. */
    public static void check(Warehouse warehouse, TableName name) {
        var unused = source(warehouse, name);
    }

    public static TableCopy of(Warehouse warehouse, TableName name) {
        return new TableCopy(warehouse, name, List.of());
    }

    /**
     * Prepares a copy into {@code target}. If that table exists, pypaimon's text columns are copied only if it has them
     * too.
     */
    public static TableCopy of(Warehouse warehouse, TableName name, TableName target) {
        return new TableCopy(warehouse, name, WriteTarget.columns(warehouse, target));
    }

    public List<Column> columns() {
        return columns;
    }

    /**
     * The value of {@link Warehouse#ROBOT_OPTION} for the copy, which will not have pypaimon's companion tables to hold
     * it.
     */
    public @Nullable String robotOption() {
        String own = option(Warehouse.ROBOT_OPTION);
        return own == null && robot instanceof ObjectNode info
                ? info.deepCopy().retain("fps", "robot_type", "features").toString()
                : own;
    }

    public @Nullable String option(String key) {
        return OverwriteOptions.current(table).get(key);
    }

    /** Exact unless rows are merged or filtered as they are read. */
    public long estimatedRows() {
        return ScanSplits.rowCount(splits);
    }

    /** Gives each row, in row id order where there is one. A row is valid only during its call. */
    public void forEach(Consumer<InternalRow> action) throws IOException {
        UnaryOperator<InternalRow> unlinking = unlinking();
        try (RecordReader<InternalRow> rows = read.newRead().createReader(splits)) {
            rows.forEachRemaining(row -> action.accept(unlinking.apply(join.apply(row))));
        }
    }

    /** Makes a writer copy each linked video in. */
    private UnaryOperator<InternalRow> unlinking() {
        if (columns.stream().noneMatch(column -> column.content() == Column.Content.VIDEO)) {
            return UnaryOperator.identity();
        }
        List<InternalRow.FieldGetter> getters = IntStream.range(0, columns.size())
                .mapToObj(at -> InternalRow.createFieldGetter(columns.get(at).type(), at))
                .toList();
        return row -> GenericRow.of(getters.stream()
                .map(getter -> getter.getFieldOrNull(row))
                .map(value -> value instanceof Blob blob ? blobs.unlinked(blob) : value)
                .toArray());
    }

    private static FileStoreTable source(Warehouse warehouse, TableName name) {
        FileStoreTable table = warehouse.tables().existing(name);
        if (table == null) {
            throw WindrowException.field(
                    ErrorCode.INVALID_SOURCE,
                    "/source",
                    "There is no table '%s' to import from. Choose one of the catalog's tables.".formatted(name));
        }
        return table;
    }

    private static long firstRowId(Split split) {
        return split instanceof DataSplit data
                ? data.dataFiles().stream()
                        .mapToLong(file -> file.firstRowId() == null ? 0 : file.firstRowId())
                        .min()
                        .orElse(0)
                : 0;
    }
}
