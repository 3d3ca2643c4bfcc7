package io.windrow.engine.formats.parquet;

import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.Texts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.arrow.memory.util.Float16;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Decodes a primitive field into the narrowest Paimon type that holds all its values. */
final class PrimitiveDecoders {
    private static final int UINT64_DIGITS = 20;
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final long NANOS_PER_MILLI = 1_000_000;

    private final PrimitiveType field;
    private final String path;

    private PrimitiveDecoders(PrimitiveType field, String path) {
        this.field = field;
        this.path = path;
    }

    static Decoder of(PrimitiveType field, String path) {
        return new PrimitiveDecoders(field, path).decoder();
    }

    private Decoder decoder() {
        LogicalTypeAnnotation annotation = field.getLogicalTypeAnnotation();
        if (annotation instanceof UnknownLogicalTypeAnnotation) {
            return decode(Widening.ALWAYS_NULL, this::unexpected, this::unexpected);
        }
        if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
            return decimal(decimal.getPrecision(), decimal.getScale());
        }
        if (annotation instanceof IntLogicalTypeAnnotation integer) {
            return integer.isSigned() ? signed(integer.getBitWidth()) : unsigned(integer.getBitWidth());
        }
        if (annotation instanceof TimestampLogicalTypeAnnotation timestamp) {
            return timestamp(timestamp);
        }
        if (annotation instanceof TimeLogicalTypeAnnotation time) {
            return time(time);
        }
        if (annotation instanceof DateLogicalTypeAnnotation) {
            return fromInteger(DataTypes.DATE(), days -> (int) days);
        }
        if (annotation instanceof StringLogicalTypeAnnotation
                || annotation instanceof EnumLogicalTypeAnnotation
                || annotation instanceof JsonLogicalTypeAnnotation) {
            return fromBytes(DataTypes.STRING(), this::text);
        }
        if (annotation instanceof UUIDLogicalTypeAnnotation) {
            return fromBytes(DataTypes.STRING(), PrimitiveDecoders::uuid);
        }
        if (annotation instanceof Float16LogicalTypeAnnotation) {
            return fromBytes(DataTypes.FLOAT(), bytes -> Float16.toFloat(bytes.get2BytesLittleEndian()));
        }
        return switch (field.getPrimitiveTypeName()) {
            case BOOLEAN -> decode(DataTypes.BOOLEAN(), this::unexpected, this::unexpected);
            case FLOAT -> decode(DataTypes.FLOAT(), this::unexpected, this::unexpected);
            case DOUBLE -> decode(DataTypes.DOUBLE(), this::unexpected, this::unexpected);
            case INT32 -> signed(Integer.SIZE);
            case INT64 -> signed(Long.SIZE);
            case INT96 -> fromBytes(DataTypes.TIMESTAMP(6), PrimitiveDecoders::int96);
            case BINARY, FIXED_LEN_BYTE_ARRAY -> fromBytes(DataTypes.BYTES(), Binary::getBytes);
        };
    }

    private Decoder signed(int bits) {
        return switch (bits) {
            case Byte.SIZE -> fromInteger(DataTypes.TINYINT(), value -> (byte) exactly(value, (byte) value));
            case Short.SIZE -> fromInteger(DataTypes.SMALLINT(), value -> (short) exactly(value, (short) value));
            case Integer.SIZE -> fromInteger(DataTypes.INT(), value -> (int) value);
            default -> fromInteger(DataTypes.BIGINT(), value -> value);
        };
    }

    private Decoder unsigned(int bits) {
        // Some writers extend the sign of a narrow unsigned value.
        return switch (bits) {
            case Byte.SIZE -> fromInteger(DataTypes.SMALLINT(), value -> (short) (value & 0xFF));
            case Short.SIZE -> fromInteger(DataTypes.INT(), value -> (int) (value & 0xFFFF));
            case Integer.SIZE -> fromInteger(DataTypes.BIGINT(), value -> value & 0xFFFF_FFFFL);
            default ->
                fromInteger(
                        DataTypes.DECIMAL(UINT64_DIGITS, 0),
                        value ->
                                Decimal.fromBigDecimal(new BigDecimal(Long.toUnsignedString(value)), UINT64_DIGITS, 0));
        };
    }

    private Decoder decimal(int precision, int scale) {
        boolean fits = precision <= DecimalType.MAX_PRECISION;
        Function<BigDecimal, Object> store = value -> {
            if (value.precision() > precision) {
                return unexpected(value);
            }
            return fits
                    ? Decimal.fromBigDecimal(value, precision, scale)
                    : BinaryString.fromString(value.toPlainString());
        };
        return decode(
                fits ? DataTypes.DECIMAL(precision, scale) : DataTypes.STRING(),
                unscaled -> store.apply(BigDecimal.valueOf(unscaled, scale)),
                bytes -> store.apply(new BigDecimal(new BigInteger(bytes.getBytes()), scale)));
    }

    private Decoder timestamp(TimestampLogicalTypeAnnotation timestamp) {
        int digits = digits(timestamp.getUnit());
        long perMilli = NANOS_PER_MILLI / nanosPer(timestamp.getUnit());
        return fromInteger(
                timestamp.isAdjustedToUTC()
                        ? DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(digits)
                        : DataTypes.TIMESTAMP(digits),
                value -> timestamp(value, perMilli));
    }

    /** Paimon stores a time of day in milliseconds, so a finer one becomes text, which sorts the same. */
    private Decoder time(TimeLogicalTypeAnnotation time) {
        if (time.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS) {
            return fromInteger(DataTypes.TIME(3), millis -> (int) millis);
        }
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern("HH:mm:ss." + "S".repeat(digits(time.getUnit())), Locale.ROOT);
        long nanos = nanosPer(time.getUnit());
        return fromInteger(
                DataTypes.STRING(),
                value -> value < 0 || value >= TimeUnit.DAYS.toNanos(1) / nanos
                        ? unexpected(value)
                        : BinaryString.fromString(format.format(LocalTime.ofNanoOfDay(value * nanos))));
    }

    private static Timestamp timestamp(long value, long unitsPerMilli) {
        return Timestamp.fromEpochMillis(Math.floorDiv(value, unitsPerMilli), (int)
                (Math.floorMod(value, unitsPerMilli) * (NANOS_PER_MILLI / unitsPerMilli)));
    }

    /**
     * Converts as Spark does. The arithmetic may overflow on purpose, which undoes the same overflow in Spark's
     * writer.
     */
    private static Timestamp int96(Binary bytes) {
        ByteBuffer buffer = bytes.toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        long nanosOfDay = buffer.getLong();
        long days = buffer.getInt() - JULIAN_DAY_OF_EPOCH;
        return timestamp(days * TimeUnit.DAYS.toMicros(1) + nanosOfDay / 1000, 1000);
    }

    private static BinaryString uuid(Binary bytes) {
        ByteBuffer buffer = bytes.toByteBuffer().order(ByteOrder.BIG_ENDIAN);
        return BinaryString.fromString(new UUID(buffer.getLong(), buffer.getLong()).toString());
    }

    private BinaryString text(Binary binary) {
        byte[] bytes = binary.getBytes();
        if (!Texts.isUtf8(bytes)) {
            throw new UnreadableValue(path, "has text that is not UTF-8. Write it as UTF-8, or as binary.");
        }
        return BinaryString.fromBytes(bytes);
    }

    private static int digits(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> 3;
            case MICROS -> 6;
            case NANOS -> 9;
        };
    }

    private static long nanosPer(LogicalTypeAnnotation.TimeUnit unit) {
        return BigInteger.TEN.pow(9 - digits(unit)).longValueExact();
    }

    private long exactly(long value, long narrowed) {
        return value == narrowed ? value : unexpected(value);
    }

    private long unexpected(Object value) {
        throw new UnreadableValue(
                path,
                "has the value %s, which its type %s does not allow. Write the file again with a wider type."
                        .formatted(value, field.getLogicalTypeAnnotation()));
    }

    private Decoder fromInteger(DataType type, LongFunction<Object> integer) {
        return decode(type, integer, this::unexpected);
    }

    private Decoder fromBytes(DataType type, Function<Binary, Object> bytes) {
        return decode(type, this::unexpected, bytes);
    }

    private Decoder decode(DataType type, LongFunction<Object> integer, Function<Binary, Object> bytes) {
        return new Decoder(Column.of(field.getName(), type), sink -> new ValueConverter(sink, integer, bytes));
    }

    private static final class ValueConverter extends PrimitiveConverter {
        private final Consumer<Object> sink;
        private final LongFunction<Object> integer;
        private final Function<Binary, Object> bytes;

        ValueConverter(Consumer<Object> sink, LongFunction<Object> integer, Function<Binary, Object> bytes) {
            this.sink = sink;
            this.integer = integer;
            this.bytes = bytes;
        }

        @Override
        public void addBoolean(boolean value) {
            sink.accept(value);
        }

        @Override
        public void addFloat(float value) {
            sink.accept(value);
        }

        @Override
        public void addDouble(double value) {
            sink.accept(value);
        }

        @Override
        public void addInt(int value) {
            sink.accept(integer.apply(value));
        }

        @Override
        public void addLong(long value) {
            sink.accept(integer.apply(value));
        }

        @Override
        public void addBinary(Binary value) {
            sink.accept(bytes.apply(value));
        }
    }
}
