package io.windrow.engine.value;

import it.unimi.dsi.fastutil.Hash;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;

/**
 * Encodes a row's leading columns as bytes whose unsigned order is the order of the values. Index digests cover these
 * bytes, so the encoding must never change. It is not thread-safe.
 */
public final class KeyCodec {
    private static final int DECIMAL_BYTES = 16;
    private static final VarHandle BIG_ENDIAN_LONGS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /**
     * Hashes keys for maps. {@code Arrays.hashCode} would give only 23,000 distinct hashes for a million consecutive
     * integers.
     */
    public static final Hash.Strategy<byte[]> HASHING = new Hash.Strategy<>() {
        @Override
        public int hashCode(byte[] key) {
            CRC32C checksum = new CRC32C();
            checksum.update(key);
            return (int) checksum.getValue();
        }

        @Override
        public boolean equals(byte[] a, byte[] b) {
            return Arrays.equals(a, b);
        }
    };

    private final DataType[] types;
    private byte[] bytes = new byte[64];
    private int length;

    public KeyCodec(List<DataType> types) {
        this.types = types.toArray(DataType[]::new);
    }

    public static boolean isOrderable(DataType type) {
        return type.isAnyOf(DataTypeFamily.NUMERIC, DataTypeFamily.CHARACTER_STRING, DataTypeFamily.DATETIME)
                || type.isAnyOf(DataTypeRoot.BOOLEAN, DataTypeRoot.BINARY, DataTypeRoot.VARBINARY);
    }

    /** Encodes a row's key. Returns the position of its first null or NaN, or -1 if it has none. */
    public int encode(DataGetters row) {
        length = 0;
        for (int i = 0; i < types.length; i++) {
            if (row.isNullAt(i) || !append(row, i, types[i])) {
                return i;
            }
        }
        return -1;
    }

    /** Whether the key last encoded equals another. */
    public boolean matches(byte[] key) {
        return Arrays.equals(bytes, 0, length, key, 0, key.length);
    }

    /** A copy of the key last encoded. */
    public byte[] key() {
        return Arrays.copyOf(bytes, length);
    }

    private boolean append(DataGetters row, int i, DataType type) {
        switch (type.getTypeRoot()) {
            case BOOLEAN -> appendLong(row.getBoolean(i) ? 1 : 0);
            case FLOAT -> {
                return appendDouble(row.getFloat(i));
            }
            case DOUBLE -> {
                return appendDouble(row.getDouble(i));
            }
            case CHAR, VARCHAR -> appendBytes(row.getString(i).toBytes());
            case BINARY, VARBINARY -> appendBytes(row.getBinary(i));
            case DECIMAL -> {
                BigInteger unscaled =
                        Types.decimalAt(row, i, type).toBigDecimal().unscaledValue();
                appendLong(unscaled.shiftRight(DECIMAL_BYTES * Byte.SIZE / 2).longValue());
                appendLong(unscaled.longValue() ^ Long.MIN_VALUE);
            }
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> {
                Timestamp time = Types.timestampAt(row, i, type);
                appendLong(time.getMillisecond());
                appendLong(time.getNanoOfMillisecond());
            }
            default -> appendLong(Types.integerAt(row, i, type.getTypeRoot()));
        }
        return true;
    }

    private boolean appendDouble(double value) {
        // Adding zero makes -0.0 and 0.0 one key.
        long bits = Double.doubleToLongBits(value + 0.0);
        appendLong(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
        return !Double.isNaN(value);
    }

    private void appendLong(long value) {
        BIG_ENDIAN_LONGS.set(reserve(Long.BYTES), length, value ^ Long.MIN_VALUE);
        length += Long.BYTES;
    }

    /** Appends the bytes and a terminator of two zeros, so a prefix sorts first. A zero inside the value is escaped. */
    private void appendBytes(byte[] value) {
        reserve(2 * value.length + 2);
        for (byte each : value) {
            bytes[length++] = each;
            if (each == 0) {
                bytes[length++] = 1;
            }
        }
        bytes[length++] = 0;
        bytes[length++] = 0;
    }

    private byte[] reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
        return bytes;
    }
}
