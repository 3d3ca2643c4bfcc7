package io.windrow.engine.formats.parquet;

import io.windrow.engine.batch.RowWriter;
import io.windrow.engine.table.Column;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.paimon.data.InternalRow;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.codec.ZstandardCodec;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;

/**
 * Writes rows as a Parquet file, holding one row group in memory. parquet-java encodes and compresses the pages and
 * writes the file. Its {@code ParquetWriter} is not used, because that is much slower than {@link Shredder}.
 */
public final class ParquetRowWriter implements RowWriter {
    private static final long ROW_GROUP_BYTES = 32 << 20;
    private static final int MOST_ROWS_UNMEASURED = 1024;

    private final ParquetProperties properties;
    private final List<Column> columns;
    private final Map<String, String> metadata;
    private final BytesInputCompressor compressor;
    private final MessageType schema;
    private final ParquetFileWriter file;
    private RowGroup group;

    public ParquetRowWriter(
            FileChannel out, List<Column> columns, Map<String, String> metadata, CompressionCodecName codec)
            throws IOException {
        ParquetProperties.Builder settings = ParquetProperties.builder()
                .withMinRowCountForPageSizeCheck(1)
                .withMaxRowCountForPageSizeCheck(MOST_ROWS_UNMEASURED)
                .withSizeStatisticsEnabled(false)
                .withStatisticsTruncateLength(64);
        columns.forEach(column ->
                column.parquetPathWithoutDictionary().ifPresent(path -> settings.withDictionaryEncoding(path, false)));
        this.properties = settings.build();
        this.columns = columns;
        this.metadata = metadata;
        Configuration codecSettings = new Configuration(false);
        codecSettings.setInt(ZstandardCodec.PARQUET_COMPRESS_ZSTD_LEVEL, 1);
        this.compressor = new CodecFactory(codecSettings, properties.getPageSizeThreshold()).getCompressor(codec);
        this.schema = ParquetSchema.of(columns);
        this.file = new ParquetFileWriter(
                new Output(out), schema, ParquetFileWriter.Mode.CREATE, ROW_GROUP_BYTES, 0, null, properties);
        this.group = new RowGroup();
        file.start();
    }

    @Override
    public void write(InternalRow row) throws IOException {
        group.add(row);
        if (group.isFull()) {
            group.flush();
            group = new RowGroup();
        }
    }

    @Override
    public void finish() throws IOException {
        if (group.rows > 0) {
            group.flush();
        }
        file.end(metadata);
        compressor.release();
    }

    private final class RowGroup {
        private final ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                compressor, schema, properties.getAllocator(), properties.getColumnIndexTruncateLength());
        private final ColumnWriteStore store = properties.newColumnWriteStore(schema, pages);
        private final Shredder.Structs root;
        private long rows;
        private long nextMeasure = 1;

        RowGroup() {
            Iterator<ColumnWriter> leaves =
                    schema.getColumns().stream().map(store::getColumnWriter).iterator();
            root = new Shredder.Structs(
                    columns.stream()
                            .map(column -> Shredder.of(column, 1, 0, leaves))
                            .toList(),
                    0);
        }

        void add(InternalRow row) {
            root.writeMembers(row, 0);
            store.endRecord();
            rows++;
        }

        /** Measuring the size visits every column, so it is done less often where rows are small. */
        boolean isFull() {
            if (rows < nextMeasure) {
                return false;
            }
            long bytes = Math.max(1, store.getBufferedSize());
            nextMeasure = rows + Math.min(Math.min(rows, MOST_ROWS_UNMEASURED), rows * ROW_GROUP_BYTES / 16 / bytes);
            return bytes >= ROW_GROUP_BYTES;
        }

        void flush() throws IOException {
            file.startBlock(rows);
            store.flush();
            pages.flushToFileWriter(file);
            file.endBlock();
            store.close();
            pages.close();
        }
    }

    /** Lets parquet-java write to a channel that the caller opens and closes. */
    private record Output(FileChannel channel) implements OutputFile {
        @Override
        public PositionOutputStream create(long blockSize) {
            return new DelegatingPositionOutputStream(Channels.newOutputStream(channel)) {
                @Override
                public long getPos() throws IOException {
                    return channel.position();
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return create(blockSize);
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
