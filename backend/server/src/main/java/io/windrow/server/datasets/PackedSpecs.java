package io.windrow.server.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;

/**
 * Compresses a spec with the one before it as Zstandard's dictionary, so that the result is about as large as the edit.
 * Unlike a JSON patch, this keeps the order of keys and the spelling of numbers.
 */
final class PackedSpecs {

    private static final int SMALLEST_TABLE_BITS = 12;

    private PackedSpecs() {}

    /** Packs a spec. With an empty one before it, the result can be read alone. */
    static byte[] pack(String spec, String before) {
        try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
            if (!before.isEmpty()) {
                // With the default size of its tables, Zstandard would forget the start of a spec of megabytes.
                int bits = Math.max(SMALLEST_TABLE_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(before.length()));
                zstd.setHashLog(bits).setChainLog(bits).setWindowLog(bits + 1).loadDict(before.getBytes(UTF_8));
            }
            return zstd.compress(spec.getBytes(UTF_8));
        }
    }

    static String unpack(byte[] packed, String before) {
        try (ZstdDecompressCtx zstd = new ZstdDecompressCtx()) {
            if (!before.isEmpty()) {
                zstd.loadDict(before.getBytes(UTF_8));
            }
            return new String(zstd.decompress(packed, Math.toIntExact(Zstd.getFrameContentSize(packed))), UTF_8);
        }
    }
}
