package io.windrow.engine.value;

import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Formats users' values and lists of names for error messages. */
public final class Wording {
    private static final int MAX_VALUE_CHARACTERS = 80;
    private static final int MAX_NAMES = 20;

    private Wording() {}

    /** A user's value as text, cut short if it is long. */
    public static String brief(@Nullable Object value) {
        String text = String.valueOf(value);
        return text.codePointCount(0, text.length()) <= MAX_VALUE_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_VALUE_CHARACTERS)) + "...";
    }

    /** As in "1 row" and "2 rows", for a noun whose plural adds an s. */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    public static String names(Collection<String> names) {
        String shown = names.stream().limit(MAX_NAMES).collect(Collectors.joining(", "));
        return names.size() <= MAX_NAMES ? shown : shown + " and " + (names.size() - MAX_NAMES) + " more";
    }
}
