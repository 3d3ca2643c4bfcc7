package io.windrow.engine.batch;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.arrow.flatbuf.CompressionType;

/** Arrow's ways to compress a buffer. Its own LZ4 writer, in pure Java, is a hundred times slower than this one. */
public enum BufferCodec {
    LZ4,
    ZSTD;

    byte flatbufferType() {
        return this == LZ4 ? CompressionType.LZ4_FRAME : CompressionType.ZSTD;
    }

    /** Arrow's layout of a compressed buffer: the uncompressed length, then the compressed bytes. */
    ByteBuffer compress(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        packed.write(ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(plain.length)
                .array());
        if (this == ZSTD) {
            packed.write(Zstd.compress(plain, 1));
        } else {
            try (OutputStream frame = new LZ4FrameOutputStream(packed, LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB)) {
                frame.write(plain);
            }
        }
        return ByteBuffer.wrap(packed.toByteArray());
    }
}
