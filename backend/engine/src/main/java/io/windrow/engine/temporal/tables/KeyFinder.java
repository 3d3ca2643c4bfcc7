package io.windrow.engine.temporal.tables;

import io.windrow.engine.temporal.arrays.Keys;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.value.Types;
import java.math.BigDecimal;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Finds the row that a foreign key refers to. A float matches an integer key of the same value, since pandas turns a
 * column of integers into floats once one is missing. It is not thread-safe.
 */
public final class KeyFinder {
    static final int DANGLING = -1;
    /** The result for a foreign key that is null or NaN. */
    static final int NO_KEY = -2;

    private final TableIndex target;
    private final DataType keyType;
    private final Keys.Encoder encoder;
    private final boolean converts;

    public KeyFinder(DataType foreignType, DataType keyType, TableIndex target) {
        this.target = target;
        this.keyType = keyType;
        this.encoder = new Keys.Encoder(keyType);
        this.converts = !areAlike(foreignType, keyType);
    }

    public static boolean canJoin(DataType foreign, DataType key) {
        return areAlike(foreign, key) || (Types.isWhole(key) && (Types.isWhole(foreign) || Types.isFloating(foreign)));
    }

    private static boolean areAlike(DataType one, DataType other) {
        return (Types.isInteger(one) && Types.isInteger(other))
                || (Types.isText(one) && Types.isText(other))
                || one.nullable().equals(other.nullable());
    }

    /** The row's number, or {@link #DANGLING} or {@link #NO_KEY}. */
    public int find(@Nullable Object value) {
        if (value == null || !converts) {
            return encoder.encode(value) ? target.find(encoder) : NO_KEY;
        }
        double real = Scalars.real(value);
        if (Double.isNaN(real)) {
            return NO_KEY;
        }
        boolean isWhole = Double.isFinite(real) && real == Math.rint(real);
        return isWhole && encoder.encode(asKey(value, real)) ? target.find(encoder) : DANGLING;
    }

    /** Converts a whole number to the key's type, or returns null if that type cannot hold it. */
    private @Nullable Object asKey(Object value, double real) {
        BigDecimal exact =
                value instanceof Double || value instanceof Float ? new BigDecimal(real) : Scalars.exact(value);
        if (Types.isUint64(keyType)) {
            return Decimal.fromBigDecimal(exact, Types.UINT64.getPrecision(), 0);
        }
        return exact.toBigInteger().bitLength() < Long.SIZE ? exact.longValue() : null;
    }
}
