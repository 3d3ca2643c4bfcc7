package io.windrow.engine.formats.zarr;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Unpacks a chunk. Nothing is allocated beyond the size that the chunk must have. */
final class Codecs {
    static final Set<String> KNOWN = Set.of("blosc", "zstd", "gzip", "zlib", "lz4", "crc32c");

    private Codecs() {}

    static byte[] undo(List<String> codecs, byte[] stored, int size) throws IOException {
        byte[] bytes = stored;
        for (int i = codecs.size() - 1; i >= 0; i--) {
            bytes = switch (codecs.get(i)) {
                case "blosc" -> Blosc.unpack(bytes, size);
                case "crc32c" -> checked(bytes);
                // numcodecs puts the size before the block.
                case "lz4" -> unpack("lz4", Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length), size);
                default -> unpack(codecs.get(i), bytes, size);
            };
        }
        return bytes;
    }

    static byte[] unpack(String codec, byte[] packed, int size) throws IOException {
        byte[] plain = new byte[size];
        long length = switch (codec) {
            case "zstd" -> Zstd.decompressByteArray(plain, 0, size, packed, 0, packed.length);
            case "lz4" -> new Lz4Decompressor().decompress(packed, 0, packed.length, plain, 0, size);
            case "gzip" -> drain(new GZIPInputStream(new ByteArrayInputStream(packed)), plain);
            case "zlib" -> drain(new InflaterInputStream(new ByteArrayInputStream(packed)), plain);
            default -> throw new IOException("it is packed with %s, which Windrow cannot read".formatted(codec));
        };
        if (length != size) {
            throw new IOException("it does not unpack to %d bytes".formatted(size));
        }
        return plain;
    }

    private static long drain(InputStream stream, byte[] plain) throws IOException {
        try (stream) {
            int length = stream.readNBytes(plain, 0, plain.length);
            // Reading the end is what checks the checksum.
            return stream.read() < 0 ? length : -1;
        }
    }

    private static byte[] checked(byte[] bytes) throws IOException {
        int length = bytes.length - Integer.BYTES;
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        if ((int) checksum.getValue()
                != ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(length)) {
            throw new IOException("its checksum is wrong");
        }
        return Arrays.copyOf(bytes, length);
    }
}
