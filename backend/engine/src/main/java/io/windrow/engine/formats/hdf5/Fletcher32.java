package io.windrow.engine.formats.hdf5;

import io.jhdf.filter.Filter;
import io.windrow.engine.formats.contract.Damage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** HDF5's checksum of a chunk. It replaces jHDF's filter, which neither checks it nor takes it off. */
final class Fletcher32 implements Filter {
    private static final int MODULUS = 0xFFFF;

    @Override
    public int getId() {
        return 3;
    }

    @Override
    public String getName() {
        return "fletcher32";
    }

    @Override
    public byte[] decode(byte[] chunk, int[] unusedSettings) {
        int length = chunk.length - Integer.BYTES;
        int sum = 0;
        int sumOfSums = 0;
        for (int i = 0; i < length; i += 2) {
            int word =
                    Byte.toUnsignedInt(chunk[i]) << Byte.SIZE | (i + 1 < length ? Byte.toUnsignedInt(chunk[i + 1]) : 0);
            sum = (sum + word) % MODULUS;
            sumOfSums = (sumOfSums + sum) % MODULUS;
        }
        ByteBuffer stored = ByteBuffer.wrap(chunk).order(ByteOrder.LITTLE_ENDIAN);
        if (stored.getChar(length) % MODULUS != sum || stored.getChar(length + 2) % MODULUS != sumOfSums) {
            throw new Damage("a chunk's checksum is wrong");
        }
        return Arrays.copyOf(chunk, length);
    }
}
