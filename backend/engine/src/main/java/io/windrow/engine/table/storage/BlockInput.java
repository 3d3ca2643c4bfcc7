package io.windrow.engine.table.storage;

import java.io.IOException;
import org.apache.paimon.fs.SeekableInputStream;

/** A stream that reads only in blocks, and so serves a single byte as a block of one. */
public abstract class BlockInput extends SeekableInputStream {
    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public abstract int read(byte[] into, int offset, int length) throws IOException;
}
