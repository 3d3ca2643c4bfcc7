package io.windrow.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.paimon.data.BinaryString;

/** Checks and encodes UTF-8 text. */
public final class Texts {
    private Texts() {}

    public static boolean isUtf8(byte[] bytes) {
        int highBits = 0;
        for (byte part : bytes) {
            highBits |= part;
        }
        try {
            if (highBits < 0) {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
            }
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }

    /** A string as Paimon holds it. This is faster than Paimon's own {@code BinaryString.fromString}. */
    public static BinaryString stored(String text) {
        return BinaryString.fromBytes(text.getBytes(UTF_8));
    }
}
