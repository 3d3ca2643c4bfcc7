package io.windrow.engine.formats.parquet;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** A row group's pages, read one at a time. parquet-java loads a whole row group, which may be gigabytes. */
final class RowGroupPages implements PageReadStore {
    private static final int HEADER_BUFFER_BYTES = 512;

    private final FileChannel channel;
    private final long rowCount;
    private final Map<ColumnPath, ColumnChunkMetaData> chunks = new HashMap<>();

    RowGroupPages(FileChannel channel, BlockMetaData group) {
        this.channel = channel;
        this.rowCount = group.getRowCount();
        group.getColumns().forEach(chunk -> chunks.put(chunk.getPath(), chunk));
    }

    @Override
    public long getRowCount() {
        return rowCount;
    }

    @Override
    public PageReader getPageReader(ColumnDescriptor column) {
        ColumnChunkMetaData chunk = chunks.get(ColumnPath.get(column.getPath()));
        if (chunk == null) {
            throw new ParquetDecodingException("a row group lacks column " + Arrays.toString(column.getPath()));
        }
        return new ChunkPages(chunk);
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }

    /** Knows how much of its buffer a parser has not used. */
    private static final class HeaderStream extends BufferedInputStream {
        HeaderStream(FileChannel channel) {
            super(Channels.newInputStream(channel), HEADER_BUFFER_BYTES);
        }

        int unread() {
            return count - pos;
        }
    }

    private final class ChunkPages implements PageReader {
        private final ColumnChunkMetaData chunk;
        private long position;
        private long valuesRead;

        ChunkPages(ColumnChunkMetaData chunk) {
            this.chunk = chunk;
            this.position = chunk.getStartingPos();
        }

        @Override
        public long getTotalValueCount() {
            return chunk.getValueCount();
        }

        @Override
        public @Nullable DictionaryPage readDictionaryPage() {
            try {
                long start = position;
                PageHeader header = readHeader();
                if (header.getType() != PageType.DICTIONARY_PAGE) {
                    position = start;
                    return null;
                }
                return new DictionaryPage(
                        plain(readBody(header), 0, header),
                        header.getDictionary_page_header().getNum_values(),
                        encoding(header.getDictionary_page_header().getEncoding()));
            } catch (IOException e) {
                throw new ParquetDecodingException(e);
            }
        }

        @Override
        public @Nullable DataPage readPage() {
            try {
                while (valuesRead < chunk.getValueCount()) {
                    PageHeader header = readHeader();
                    byte[] body = readBody(header);
                    DataPage page = switch (header.getType()) {
                        case DATA_PAGE -> version1(header, body);
                        case DATA_PAGE_V2 -> version2(header, body);
                        default -> null;
                    };
                    if (page != null && page.getValueCount() > 0) {
                        valuesRead += page.getValueCount();
                        return page;
                    }
                }
                return null;
            } catch (IOException e) {
                throw new ParquetDecodingException(e);
            }
        }

        private DataPage version1(PageHeader header, byte[] body) throws IOException {
            DataPageHeader data = header.getData_page_header();
            return new DataPageV1(
                    plain(body, 0, header),
                    data.getNum_values(),
                    header.getUncompressed_page_size(),
                    null,
                    encoding(data.getRepetition_level_encoding()),
                    encoding(data.getDefinition_level_encoding()),
                    encoding(data.getEncoding()));
        }

        private DataPage version2(PageHeader header, byte[] body) throws IOException {
            DataPageHeaderV2 data = header.getData_page_header_v2();
            int repetitions = data.getRepetition_levels_byte_length();
            int levels = repetitions + data.getDefinition_levels_byte_length();
            return DataPageV2.uncompressed(
                    data.getNum_rows(),
                    data.getNum_nulls(),
                    data.getNum_values(),
                    BytesInput.from(body, 0, repetitions),
                    BytesInput.from(body, repetitions, levels - repetitions),
                    encoding(data.getEncoding()),
                    data.isIs_compressed()
                            ? plain(body, levels, header)
                            : BytesInput.from(body, levels, body.length - levels),
                    null);
        }

        private BytesInput plain(byte[] body, int offset, PageHeader header) throws IOException {
            return BytesInput.from(
                    PageCodecs.decompress(chunk, body, offset, header.getUncompressed_page_size() - offset));
        }

        private PageHeader readHeader() throws IOException {
            HeaderStream in = new HeaderStream(channel.position(position));
            PageHeader header = Util.readPageHeader(in);
            position = channel.position() - in.unread();
            return header;
        }

        private byte[] readBody(PageHeader header) throws IOException {
            if (header.getCompressed_page_size() > channel.size() - position
                    || header.getUncompressed_page_size() > chunk.getTotalUncompressedSize()) {
                throw new IOException("a page is larger than its column");
            }
            byte[] bytes = new byte[header.getCompressed_page_size()];
            ByteBuffer body = ByteBuffer.wrap(bytes);
            while (body.hasRemaining()) {
                if (channel.read(body, position + body.position()) < 0) {
                    throw new EOFException("the file ends inside a page");
                }
            }
            position += body.capacity();
            if (header.isSetCrc()) {
                CRC32 checksum = new CRC32();
                checksum.update(bytes);
                if ((int) checksum.getValue() != header.getCrc()) {
                    throw new IOException("a page does not match its checksum");
                }
            }
            return bytes;
        }
    }
}
