package io.windrow.server.secrets;

import java.security.SecureRandom;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes secrets, and takes them out of any text that is logged, stored as an error, or sent. */
public final class Secrets {
    private static final String HIDDEN = "[hidden]";
    // Shorter secrets are not hidden, since they would match ordinary words.
    private static final int SHORTEST = 8;
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Pattern RECOGNISABLE = Pattern.compile(String.join(
            "|",
            "wr_\\p{XDigit}{16,}",
            "eyJ[\\w-]{8,}+\\.[\\w.-]{16,}+",
            "(?<=://)[^\\s/@:'\"]++:[^\\s@'\"]{1,200}+(?=@)",
            "(?<=[?&;](?i:password)=)[^\\s&'\"]++"));

    private static volatile List<String> configured = List.of();

    private Secrets() {}

    public static String generate() {
        byte[] bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        return "wr_" + HexFormat.of().formatHex(bytes);
    }

    /** Adds secrets to hide. The longest is replaced first, in case it contains another. */
    static synchronized void learn(Stream<String> secrets) {
        configured = Stream.concat(configured.stream(), secrets.filter(secret -> secret.length() >= SHORTEST))
                .distinct()
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
    }

    public static String hideIn(String text) {
        String hidden = text;
        for (String secret : configured) {
            hidden = hidden.replace(secret, HIDDEN);
        }
        return RECOGNISABLE.matcher(hidden).replaceAll(HIDDEN);
    }
}
