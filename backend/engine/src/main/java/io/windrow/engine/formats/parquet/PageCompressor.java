package io.windrow.engine.formats.parquet;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Compresses pages without Hadoop's codecs. */
public enum PageCompressor implements BytesInputCompressor {
    UNCOMPRESSED,
    SNAPPY,
    ZSTD;

    @Override
    public BytesInput compress(BytesInput page) throws IOException {
        if (this == UNCOMPRESSED) {
            return page;
        }
        byte[] plain = page.toInputStream().readNBytes(Math.toIntExact(page.size()));
        return BytesInput.from(this == ZSTD ? Zstd.compress(plain, 1) : Snappy.compress(plain));
    }

    @Override
    public CompressionCodecName getCodecName() {
        return CompressionCodecName.valueOf(name());
    }

    @Override
    public void release() {}
}
