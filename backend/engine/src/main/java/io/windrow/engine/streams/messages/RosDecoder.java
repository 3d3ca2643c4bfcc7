package io.windrow.engine.streams.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Decodes ROS 1's wire format, and ROS 2's CDR, which differs in its four first bytes, its padding and its strings. */
final class RosDecoder implements MessageSchema.Decoder {
    private static final int CDR_HEADER_BYTES = 4;
    private static final int XCDR2_BIG_ENDIAN = 6;
    /** A few bytes can stand for any number of empty messages, and each decoded value takes heap. */
    private static final int MOST_VALUES = 1 << 20;

    private final RosType type;
    private final boolean isCdr;
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private int widestAlignment;
    private int valuesLeft;

    RosDecoder(RosType type, boolean isCdr) {
        this.type = type;
        this.isCdr = isCdr;
    }

    @Override
    public Struct decode(byte[] message) {
        bytes = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
        widestAlignment = 1;
        valuesLeft = (int) Math.min(MOST_VALUES, 1024 + 4L * message.length);
        try {
            if (isCdr) {
                startCdr(bytes.order(ByteOrder.BIG_ENDIAN).getInt() >>> Character.SIZE);
            }
            Struct struct = struct(type);
            // Middlewares pad a message to a multiple of four bytes, with anything, or further with zeros.
            boolean mayHoldAnything = isCdr && bytes.remaining() < Integer.BYTES;
            while (!mayHoldAnything && bytes.hasRemaining()) {
                if (bytes.get() != 0 || !isCdr) {
                    throw new Undecodable("they are longer than their definition says");
                }
            }
            return struct;
        } catch (BufferUnderflowException e) {
            throw new Undecodable("they are shorter than their definition says");
        }
    }

    private void startCdr(int representation) {
        if (representation > 1 && (representation & ~1) != XCDR2_BIG_ENDIAN) {
            throw new Undecodable("their first bytes are not those of plain CDR");
        }
        widestAlignment = representation > 1 ? Integer.BYTES : Long.BYTES;
        bytes.order(representation % 2 == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    }

    private Struct struct(RosType of) {
        if (isCdr && of.members().isEmpty()) {
            // ROS 2 gives an empty message one byte.
            bytes.get();
        }
        Object[] values = new Object[of.members().size()];
        for (int i = 0; i < values.length; i++) {
            RosType.Member member = of.members().get(i);
            spendValue();
            values[i] = member.length() == RosType.SINGLE ? single(member) : list(member);
        }
        return new Struct(of.layout(), values);
    }

    private void spendValue() {
        if (valuesLeft-- < 0) {
            throw new Undecodable("they have too many parts");
        }
    }

    private Object list(RosType.Member member) {
        long length = member.length() == RosType.SEQUENCE ? whole(RosType.Primitive.UINT32) : member.length();
        RosType.Primitive primitive = member.primitive();
        if (primitive == null || primitive == RosType.Primitive.STRING || primitive == RosType.Primitive.BOOL) {
            List<Object> items = new ArrayList<>();
            while (items.size() < length) {
                spendValue();
                items.add(single(member));
            }
            return items;
        }
        if (primitive == RosType.Primitive.UINT8) {
            return take(length);
        }
        if (length * primitive.size > bytes.remaining()) {
            throw new BufferUnderflowException();
        }
        if (length > 4L * MOST_VALUES) {
            throw new Undecodable("they have too many numbers");
        }
        double[] numbers = new double[(int) length];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = real(primitive);
        }
        return numbers;
    }

    private Object single(RosType.Member member) {
        RosType.Primitive primitive = member.primitive();
        if (primitive == null) {
            return struct(Objects.requireNonNull(member.message()));
        }
        return switch (primitive) {
            case BOOL -> Boolean.valueOf(bytes.get() != 0);
            case STRING -> text();
            case FLOAT32, FLOAT64 -> Double.valueOf(real(primitive));
            case UINT64 -> unsigned(whole(primitive));
            default -> Long.valueOf(whole(primitive));
        };
    }

    private String text() {
        ByteBuffer text = take(whole(RosType.Primitive.UINT32));
        int length = text.remaining() - (isCdr && text.hasRemaining() ? 1 : 0);
        return new String(text.array(), text.arrayOffset(), length, UTF_8);
    }

    private double real(RosType.Primitive primitive) {
        long bits = whole(primitive);
        return switch (primitive) {
            case FLOAT32 -> Float.intBitsToFloat((int) bits);
            case FLOAT64 -> Double.longBitsToDouble(bits);
            case UINT64 -> unsigned(bits).doubleValue();
            default -> (double) bits;
        };
    }

    /** A uint64 as a long if one holds it. */
    static Number unsigned(long bits) {
        return bits >= 0 ? (Number) bits : (Number) ((double) bits + 0x1p64);
    }

    private long whole(RosType.Primitive primitive) {
        int padding = (CDR_HEADER_BYTES - bytes.position()) & (Math.min(primitive.size, widestAlignment) - 1);
        bytes.position(Math.min(bytes.limit(), bytes.position() + padding));
        return switch (primitive) {
            case INT8 -> bytes.get();
            case BOOL, UINT8 -> Byte.toUnsignedLong(bytes.get());
            case INT16 -> bytes.getShort();
            case UINT16 -> bytes.getChar();
            case INT32, FLOAT32 -> bytes.getInt();
            case UINT32, STRING -> Integer.toUnsignedLong(bytes.getInt());
            case INT64, UINT64, FLOAT64 -> bytes.getLong();
        };
    }

    private ByteBuffer take(long length) {
        if (length > bytes.remaining()) {
            throw new BufferUnderflowException();
        }
        ByteBuffer taken = bytes.slice(bytes.position(), (int) length);
        bytes.position(bytes.position() + (int) length);
        return taken;
    }
}
