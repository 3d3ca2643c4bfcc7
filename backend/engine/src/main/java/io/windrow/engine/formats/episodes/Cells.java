package io.windrow.engine.formats.episodes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.formats.contract.Damage;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericArray;

/** Turns one step of an array into the value of a table's cell. */
final class Cells {
    private Cells() {}

    /** Reads a number, or nested arrays of this shape. */
    static Object numbers(Element element, List<Integer> shape, ByteBuffer values) {
        if (shape.isEmpty()) {
            return number(element, values);
        }
        int length = shape.get(0);
        if (shape.size() == 1 && element == Element.FLOAT32) {
            float[] floats = new float[length];
            values.asFloatBuffer().get(floats);
            values.position(values.position() + length * Float.BYTES);
            return new GenericArray(floats);
        }
        Object[] items = new Object[length];
        Arrays.setAll(items, unused -> numbers(element, shape.subList(1, shape.size()), values));
        return new GenericArray(items);
    }

    private static Object number(Element element, ByteBuffer values) {
        return switch (element.type().getTypeRoot()) {
            case BOOLEAN -> Boolean.valueOf(element.whole(values) != 0);
            case TINYINT -> Byte.valueOf((byte) element.whole(values));
            case SMALLINT -> Short.valueOf((short) element.whole(values));
            case INTEGER -> Integer.valueOf((int) element.whole(values));
            case BIGINT -> Long.valueOf(element.whole(values));
            case FLOAT -> Float.valueOf((float) element.real(values));
            default -> Double.valueOf(element.real(values));
        };
    }

    static BinaryString text(ByteBuffer value) {
        byte[] bytes = unpadded(value);
        try {
            var unused = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
        } catch (CharacterCodingException e) {
            throw new Damage("its bytes are neither UTF-8 text, nor a JPEG or PNG picture");
        }
        return BinaryString.fromBytes(bytes);
    }

    /** The bytes without the zeros that pad them to a fixed length. No text, JPEG or PNG ends in a zero. */
    static byte[] unpadded(ByteBuffer value) {
        int length = value.remaining();
        while (length > 0 && value.get(value.position() + length - 1) == 0) {
            length--;
        }
        byte[] bytes = new byte[length];
        value.get(value.position(), bytes);
        return bytes;
    }
}
