package io.windrow.engine.formats.episodes;

import io.windrow.engine.formats.contract.Damage;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.arrow.memory.util.Float16;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;

/** The type of an array's elements, by NumPy's name. */
public enum Element {
    BOOL(1, DataTypes.BOOLEAN()),
    INT8(1, DataTypes.TINYINT()),
    UINT8(1, DataTypes.SMALLINT()),
    INT16(2, DataTypes.SMALLINT()),
    UINT16(2, DataTypes.INT()),
    INT32(4, DataTypes.INT()),
    UINT32(4, DataTypes.BIGINT()),
    INT64(8, DataTypes.BIGINT()),
    UINT64(8, DataTypes.BIGINT()),
    FLOAT16(2, DataTypes.FLOAT()),
    FLOAT32(4, DataTypes.FLOAT()),
    FLOAT64(8, DataTypes.DOUBLE()),
    /** A text or an encoded picture, of any length. */
    BYTES(1, DataTypes.STRING());

    private final int size;

    @SuppressWarnings("ImmutableEnumChecker") // Paimon's types never change.
    private final DataType type;

    Element(int size, DataType type) {
        this.size = size;
        this.type = type;
    }

    /** The number type with a name such as {@code float32}, if there is one. */
    public static Optional<Element> named(String name) {
        return Stream.of(values())
                .filter(each -> each != BYTES && each.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** In bytes. */
    public int size() {
        return size;
    }

    public boolean isFloating() {
        return this == FLOAT16 || this == FLOAT32 || this == FLOAT64;
    }

    /** The narrowest type of a table that holds it. */
    DataType type() {
        return type;
    }

    /** Reads the next value. */
    double real(ByteBuffer values) {
        return switch (this) {
            case FLOAT16 -> Float16.toFloat(values.getShort());
            case FLOAT32 -> values.getFloat();
            case FLOAT64 -> values.getDouble();
            default -> (double) whole(values);
        };
    }

    /** Reads the next value, which must not be a float. */
    public long whole(ByteBuffer values) {
        return switch (this) {
            case INT8 -> values.get();
            case BOOL, UINT8, BYTES -> Byte.toUnsignedLong(values.get());
            case INT16 -> values.getShort();
            case UINT16 -> values.getChar();
            case INT32 -> values.getInt();
            case UINT32 -> Integer.toUnsignedLong(values.getInt());
            case INT64 -> values.getLong();
            case UINT64 -> {
                long value = values.getLong();
                if (value < 0) {
                    throw new Damage("it has the value %s, which is past the largest that a table's integer holds"
                            .formatted(Long.toUnsignedString(value)));
                }
                yield value;
            }
            case FLOAT16, FLOAT32, FLOAT64 -> throw new IllegalStateException(this + " is not whole");
        };
    }
}
