package io.windrow.engine.formats.parquet;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.Column;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.InternalRow;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads one Parquet file in order, holding one page of each column in memory. Types that Paimon
 * lacks are widened, and every column is nullable. A damaged file is an {@code INVALID_SOURCE}.
 */
public final class ParquetFile implements Closeable {
    private final String name;
    private final FileChannel channel;
    private final ParquetMetadata footer;
    private final ArrowHints hints;

    /** Rows in the file's order. Each is a {@code GenericRow} of its own, which the caller may keep. */
    public interface Rows {
        /** Null after the last. */
        @Nullable
        InternalRow next();
    }

    private ParquetFile(Path file, String name) throws IOException {
        this.name = name;
        this.footer = Footers.read(file, name);
        this.hints = ArrowHints.of(metadata(), name);
        this.channel = FileChannel.open(file);
    }

    /** Reads the footer. Errors call the file {@code name}. */
    public static ParquetFile open(Path file, String name) throws IOException {
        return new ParquetFile(file, name);
    }

    public List<Column> columns() {
        return decoders(schema().getFields()).stream().map(Decoder::column).toList();
    }

    public long rowCount() {
        return footer.getBlocks().stream().mapToLong(BlockMetaData::getRowCount).sum();
    }

    /** The number of rows in each row group. A file without any counts as one empty group. */
    List<Long> rowGroups() {
        return footer.getBlocks().isEmpty()
                ? List.of(0L)
                : footer.getBlocks().stream().map(BlockMetaData::getRowCount).toList();
    }

    /** The footer's key-value pairs. */
    public Map<String, String> metadata() {
        return footer.getFileMetaData().getKeyValueMetaData();
    }

    /** Starts a new pass over all columns. */
    public Rows rows() {
        return new Pass(schema());
    }

    /** Starts a new pass that reads only these columns, and gives them in this order. */
    public Rows rows(List<String> columns) {
        List<Type> fields = new ArrayList<>();
        for (String column : columns) {
            if (!schema().containsField(column)) {
                throw new WindrowException(
                        ErrorCode.INVALID_SOURCE,
                        "'%s' has no column '%s'. Write the file again with it.".formatted(name, column));
            }
            fields.add(schema().getType(column));
        }
        return new Pass(new MessageType(schema().getName(), fields));
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private MessageType schema() {
        return footer.getFileMetaData().getSchema();
    }

    private List<Decoder> decoders(List<Type> fields) {
        try {
            NestedDecoders.checkNames(schema(), "");
            return fields.stream()
                    .map(field -> NestedDecoders.field(field, hints.child(field.getName())))
                    .toList();
        } catch (UnreadableValue e) {
            throw new WindrowException(ErrorCode.INVALID_SOURCE, "In '%s', %s".formatted(name, e.getMessage()), e);
        }
    }

    private final class Pass extends RecordMaterializer<InternalRow> implements Rows {
        private final Iterator<BlockMetaData> rowGroups = footer.getBlocks().iterator();
        private final MessageColumnIO columns;
        private final GroupConverter root;
        private @Nullable RecordReader<InternalRow> records;
        private @Nullable InternalRow current;
        private long leftInGroup;
        private long rowNumber;

        Pass(MessageType projection) {
            columns = new ColumnIOFactory(footer.getFileMetaData().getCreatedBy()).getColumnIO(projection);
            root = NestedDecoders.members(decoders(projection.getFields()), row -> current = (InternalRow) row);
        }

        @Override
        public @Nullable InternalRow next() {
            try {
                while (leftInGroup <= 0 || records == null) {
                    if (!rowGroups.hasNext()) {
                        return null;
                    }
                    BlockMetaData group = rowGroups.next();
                    leftInGroup = group.getRowCount();
                    if (leftInGroup > 0) {
                        records = columns.getRecordReader(new RowGroupPages(channel, group), this);
                    }
                }
                InternalRow row = records.read();
                leftInGroup--;
                rowNumber++;
                return row;
            } catch (RuntimeException e) {
                throw explain(e);
            }
        }

        private WindrowException explain(RuntimeException failure) {
            Throwable deepest = failure;
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof UnreadableValue) {
                    return new WindrowException(
                            ErrorCode.INVALID_SOURCE,
                            "In row %d of '%s', %s".formatted(rowNumber, name, cause.getMessage()),
                            failure);
                }
                if (cause instanceof ClosedChannelException) {
                    return WindrowException.from(failure, "reading '%s'".formatted(name));
                }
                deepest = cause;
            }
            return new WindrowException(
                    ErrorCode.INVALID_SOURCE,
                    "'%s' is damaged near row %d (%s). Copy or write the file again."
                            .formatted(name, rowNumber, deepest.getMessage()),
                    failure);
        }

        @Override
        public @Nullable InternalRow getCurrentRecord() {
            return current;
        }

        @Override
        public GroupConverter getRootConverter() {
            return root;
        }
    }
}
