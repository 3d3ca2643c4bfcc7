package io.windrow.engine.value;

import java.math.BigInteger;
import java.time.Instant;
import java.util.Locale;
import org.apache.paimon.data.Decimal;

/** The unit of a time that is stored as an integer since 1970. A spec names it in {@code time_unit}. */
public enum EpochUnit {
    S(1),
    MS(1_000),
    US(1_000_000),
    NS(1_000_000_000);

    private static final Instant YEAR_0 = Instant.parse("0000-01-01T00:00:00Z");
    private static final Instant YEAR_10000 = Instant.parse("+10000-01-01T00:00:00Z");

    private final long perSecond;

    EpochUnit(long perSecond) {
        this.perSecond = perSecond;
    }

    /** Whether a time's year has four digits. One that has more was most likely counted in a finer unit. */
    public static boolean isPlausible(Instant time) {
        return !time.isBefore(YEAR_0) && time.isBefore(YEAR_10000);
    }

    /**
     * The instant of an integer, or of a uint64 stored as a decimal. A count outside the range of {@link Instant} is
     * clamped.
     */
    public Instant instantOf(Object count) {
        if (count instanceof Decimal unsigned) {
            BigInteger[] parts =
                    unsigned.toBigDecimal().toBigInteger().divideAndRemainder(BigInteger.valueOf(perSecond));
            return instant(
                    parts[0].bitLength() < Long.SIZE ? parts[0].longValue() : Long.MAX_VALUE, parts[1].longValue());
        }
        long signed = ((Number) count).longValue();
        return instant(Math.floorDiv(signed, perSecond), Math.floorMod(signed, perSecond));
    }

    private Instant instant(long seconds, long rest) {
        return Instant.ofEpochSecond(
                Math.max(Instant.MIN.getEpochSecond() + 1, Math.min(Instant.MAX.getEpochSecond(), seconds)),
                rest * (NS.perSecond / perSecond));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
