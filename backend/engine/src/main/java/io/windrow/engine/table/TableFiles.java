package io.windrow.engine.table;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.read.ScanSplits;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.ValueWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.format.parquet.ParquetUtil;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.options.Options;
import org.apache.paimon.shade.org.apache.parquet.column.statistics.Statistics;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.paimon.shade.org.apache.parquet.io.api.Binary;
import org.apache.paimon.stats.SimpleStats;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A snapshot's data files and their row groups, with the statistics that their writers stored. */
public final class TableFiles {
    private final TableSnapshot snapshot;
    private final FileStoreTable table;
    private final List<DataField> chosen;

    /** A data file. Only Parquet files have row groups. */
    public record TableFile(
            String name,
            JsonNode partition,
            long rows,
            long bytes,
            @Nullable Long firstRowId,
            Map<String, ColumnStatistics> statistics,
            List<RowGroup> rowGroups) {}

    /** A Parquet row group, with its compressed size and the statistics of the chosen columns. */
    public record RowGroup(long rows, long bytes, Map<String, ColumnStatistics> statistics) {}

    /**
     * A column's bounds and its count of nulls. Each is null if it was not stored. Paimon truncates the bounds of long
     * text.
     */
    public record ColumnStatistics(
            @Nullable Object min,
            @Nullable Object max,
            @Nullable Long nullCount) {}

    private record Located(DataSplit split, DataFileMeta file) {
        String name() {
            return file.fileName();
        }
    }

    TableFiles(TableSnapshot snapshot, List<String> columns) {
        this.snapshot = snapshot;
        this.table = snapshot.table();
        // A table with row filters or column masks gets no statistics, because they would reveal the hidden values.
        this.chosen = snapshot.source().access().isEmpty()
                ? columns.stream()
                        .filter(table.rowType()::containsField)
                        .map(table.rowType()::getField)
                        .toList()
                : List.of();
    }

    List<TableFile> list(@Nullable Integer sample, long seed, String after, int count) {
        Stream<Located> files = snapshot.plan(FileStoreTable::newReadBuilder).stream()
                .map(ScanSplits::unwrap)
                .flatMap(split -> split.dataFiles().stream().map(file -> new Located(split, file)));
        if (sample != null) {
            files = files.map(file -> Map.entry(Digest.of(seed, file.name()), file))
                    .sorted(Map.Entry.comparingByKey())
                    .limit(sample)
                    .map(Map.Entry::getValue);
        }
        return files.filter(file -> file.name().compareTo(after) > 0)
                .sorted(Comparator.comparing(Located::name))
                .limit(count)
                .map(this::describe)
                .toList();
    }

    private TableFile describe(Located located) {
        DataFileMeta file = located.file();
        RowType written = table.schemaManager().schema(file.schemaId()).logicalRowType();
        List<String> covered = file.valueStatsCols() != null
                ? file.valueStatsCols()
                : Objects.requireNonNullElse(file.writeCols(), written.getFieldNames());
        SimpleStats stats = file.valueStats();
        Map<String, ColumnStatistics> statistics = byColumn(written, field -> {
            int i = covered.indexOf(field.name());
            return i < 0 || i >= stats.nullCounts().size()
                    ? null
                    : new ColumnStatistics(
                            ValueWriter.toJson(stats.minValues(), i, field.type()),
                            ValueWriter.toJson(stats.maxValues(), i, field.type()),
                            stats.nullCounts().isNullAt(i)
                                    ? null
                                    : stats.nullCounts().getLong(i));
        });
        return new TableFile(
                file.fileName(),
                ValueWriter.struct(located.split().partition(), table.schema().logicalPartitionType()),
                file.rowCount(),
                file.fileSize(),
                file.firstRowId(),
                statistics,
                file.fileName().endsWith(".parquet") ? rowGroups(located, written) : List.of());
    }

    /** A column is found in a file by its id, since it may have been renamed. */
    private Map<String, ColumnStatistics> byColumn(
            RowType written, Function<DataField, @Nullable ColumnStatistics> read) {
        Map<String, ColumnStatistics> statistics = new LinkedHashMap<>();
        for (DataField column : chosen) {
            ColumnStatistics found =
                    written.containsField(column.id()) ? read.apply(written.getField(column.id())) : null;
            if (found != null) {
                statistics.put(column.name(), found);
            }
        }
        return statistics;
    }

    private List<RowGroup> rowGroups(Located located, RowType written) {
        var path = new org.apache.paimon.fs.Path(
                located.file().externalPath().orElse(located.split().bucketPath() + "/" + located.name()));
        try (var reader = ParquetUtil.getParquetReader(
                table.fileIO(), path, located.file().fileSize(), new Options())) {
            return reader.getFooter().getBlocks().stream()
                    .map(group -> new RowGroup(
                            group.getRowCount(),
                            group.getCompressedSize(),
                            byColumn(written, field -> statistics(group, field))))
                    .toList();
        } catch (IOException e) {
            throw WindrowException.from(e, "reading the footer of " + located.name());
        }
    }

    private static @Nullable ColumnStatistics statistics(BlockMetaData group, DataField field) {
        for (var chunk : group.getColumns()) {
            if (Arrays.equals(chunk.getPath().toArray(), new String[] {field.name()})) {
                Statistics<?> stats = chunk.getStatistics();
                return new ColumnStatistics(
                        stats.hasNonNullValue() ? bound(stats.genericGetMin(), field.type()) : null,
                        stats.hasNonNullValue() ? bound(stats.genericGetMax(), field.type()) : null,
                        stats.isNumNullsSet() ? stats.getNumNulls() : null);
            }
        }
        return null;
    }

    /** Undoes the way Paimon stores each type in Parquet. */
    private static JsonNode bound(Object stored, DataType type) {
        Object value = switch (type.getTypeRoot()) {
            case TINYINT -> ((Number) stored).byteValue();
            case SMALLINT -> ((Number) stored).shortValue();
            case CHAR, VARCHAR -> BinaryString.fromBytes(((Binary) stored).getBytes());
            case DECIMAL -> decimal(stored, (DecimalType) type);
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp(stored, type);
            default -> stored instanceof Binary bytes ? bytes.getBytes() : stored;
        };
        return ValueWriter.toJson(GenericRow.of(new Object[] {value}), 0, type);
    }

    private static Decimal decimal(Object stored, DecimalType type) {
        BigInteger unscaled = stored instanceof Binary bytes
                ? new BigInteger(bytes.getBytes())
                : BigInteger.valueOf(((Number) stored).longValue());
        return Decimal.fromBigDecimal(new BigDecimal(unscaled, type.getScale()), type.getPrecision(), type.getScale());
    }

    private static @Nullable Timestamp timestamp(Object stored, DataType type) {
        int precision = DataTypeChecks.getPrecision(type);
        if (!(stored instanceof Long ticks) || precision > 6) {
            return null;
        }
        return precision <= 3 ? Timestamp.fromEpochMillis(ticks) : Timestamp.fromMicros(ticks);
    }
}
