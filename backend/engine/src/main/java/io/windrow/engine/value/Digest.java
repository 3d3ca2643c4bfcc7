package io.windrow.engine.value;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * A SHA-256 over a list of numbers and texts. Each text is hashed with its length, so ("ab", "c") and ("a", "bc")
 * differ.
 */
public final class Digest {
    private final MessageDigest sha256;
    private final ByteBuffer number = ByteBuffer.allocate(Long.BYTES);

    public Digest() {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The plain SHA-256 of some bytes, as other tools give it. */
    public static String ofBytes(byte[] bytes) {
        return HexFormat.of().formatHex(new Digest().sha256.digest(bytes));
    }

    public static String of(Object... parts) {
        Digest digest = new Digest();
        for (Object part : parts) {
            digest.add(part.toString());
        }
        return digest.hex();
    }

    public Digest add(long value) {
        sha256.update(number.putLong(0, value).array());
        return this;
    }

    public Digest add(byte[] bytes) {
        add(bytes.length);
        sha256.update(bytes);
        return this;
    }

    public Digest add(String text) {
        return add(text.getBytes(StandardCharsets.UTF_8));
    }

    public String hex() {
        return HexFormat.of().formatHex(sha256.digest());
    }
}
