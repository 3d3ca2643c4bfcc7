package io.windrow.engine.formats.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Decompresses pages. parquet-java's own codecs need Hadoop's native code for Brotli, and read one of the two LZ4s. */
final class PageCodecs {
    private static final int HADOOP_BLOCK_HEADER = 8;

    private PageCodecs() {}

    static byte[] decompress(ColumnChunkMetaData chunk, byte[] page, int offset, int size) throws IOException {
        int length = page.length - offset;
        if (size == 0) {
            return new byte[0];
        }
        byte[] plain = switch (chunk.getCodec()) {
            case UNCOMPRESSED -> offset == 0 ? page : Arrays.copyOfRange(page, offset, page.length);
            case SNAPPY -> snappy(page, offset, size);
            case ZSTD -> Zstd.decompress(Arrays.copyOfRange(page, offset, page.length), size);
            case GZIP -> drain(new GZIPInputStream(new ByteArrayInputStream(page, offset, length)), size);
            case BROTLI -> drain(new BrotliInputStream(new ByteArrayInputStream(page, offset, length)), size);
            case LZ4_RAW -> rawLz4(page, offset, size);
            case LZ4 -> isHadoopFramed(page, offset, size) ? hadoopLz4(page, offset, size) : rawLz4(page, offset, size);
            case LZO ->
                throw new UnreadableValue(
                        chunk.getPath().toDotString(),
                        "is compressed with LZO. Write the file again with Snappy or Zstandard.");
        };
        checkSize(plain.length, size);
        return plain;
    }

    private static byte[] snappy(byte[] page, int offset, int size) throws IOException {
        // The native code trusts the length that the data states.
        checkSize(Snappy.uncompressedLength(page, offset, page.length - offset), size);
        byte[] plain = new byte[size];
        Snappy.uncompress(page, offset, page.length - offset, plain, 0);
        return plain;
    }

    private static byte[] drain(InputStream stream, int size) throws IOException {
        try (stream) {
            byte[] plain = stream.readNBytes(size);
            // Reading the end is what checks gzip's checksum.
            checkSize(stream.read() < 0 ? plain.length : size + 1, size);
            return plain;
        }
    }

    private static byte[] rawLz4(byte[] page, int offset, int size) throws IOException {
        byte[] plain = new byte[size];
        checkSize(new Lz4Decompressor().decompress(page, offset, page.length - offset, plain, 0, size), size);
        return plain;
    }

    /** Hadoop puts two big-endian sizes, plain and compressed, before each block. Older C++ writers did not. */
    private static boolean isHadoopFramed(byte[] page, int offset, int size) {
        ByteBuffer blocks = ByteBuffer.wrap(page);
        long plain = 0;
        long position = offset;
        while (position + HADOOP_BLOCK_HEADER <= page.length) {
            plain += Integer.toUnsignedLong(blocks.getInt((int) position));
            position += HADOOP_BLOCK_HEADER + Integer.toUnsignedLong(blocks.getInt((int) position + Integer.BYTES));
        }
        return position == page.length && plain == size;
    }

    private static byte[] hadoopLz4(byte[] page, int offset, int size) throws IOException {
        ByteBuffer blocks = ByteBuffer.wrap(page);
        byte[] plain = new byte[size];
        int filled = 0;
        int position = offset;
        while (position < page.length) {
            int length = blocks.getInt(position + Integer.BYTES);
            position += HADOOP_BLOCK_HEADER;
            filled += new Lz4Decompressor().decompress(page, position, length, plain, filled, size - filled);
            position += length;
        }
        checkSize(filled, size);
        return plain;
    }

    private static void checkSize(int actual, int stated) throws IOException {
        if (actual != stated) {
            throw new IOException("a page does not have the %d bytes that its header states".formatted(stated));
        }
    }
}
