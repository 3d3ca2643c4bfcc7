package io.windrow.engine.filter;

import io.windrow.engine.value.Wording;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * A LIKE pattern. It is not matched with a regular expression, because a few '%' could make one backtrack for a very
 * long time.
 */
public final class LikePattern {
    private static final int ANY_RUN = -1;
    private static final int ANY_ONE = -2;

    private final String sql;
    private final int[] tokens;

    /** @param escape one character, or empty for none */
    LikePattern(String pattern, String escape) {
        IntArrayList parsed = new IntArrayList();
        boolean escaped = false;
        for (int point : pattern.codePoints().toArray()) {
            if (!escaped && !escape.isEmpty() && point == escape.codePointAt(0)) {
                escaped = true;
                continue;
            }
            parsed.add(escaped ? point : point == '%' ? ANY_RUN : point == '_' ? ANY_ONE : point);
            escaped = false;
        }
        if (escaped) {
            throw new IllegalArgumentException("The LIKE pattern %s ends with its escape character. Double it."
                    .formatted(Wording.brief(FilterParser.quote(pattern))));
        }
        this.tokens = parsed.toIntArray();
        this.sql = FilterParser.quote(pattern) + (escape.isEmpty() ? "" : " ESCAPE " + FilterParser.quote(escape));
    }

    boolean matches(String text) {
        int token = 0;
        int at = 0;
        int lastRun = -1;
        int runEnd = 0;
        while (at < text.length()) {
            int point = text.codePointAt(at);
            if (token < tokens.length && tokens[token] == ANY_RUN) {
                lastRun = token++;
                runEnd = at;
            } else if (token < tokens.length && (tokens[token] == ANY_ONE || tokens[token] == point)) {
                token++;
                at += Character.charCount(point);
            } else if (lastRun >= 0) {
                token = lastRun + 1;
                runEnd = text.offsetByCodePoints(runEnd, 1);
                at = runEnd;
            } else {
                return false;
            }
        }
        while (token < tokens.length && tokens[token] == ANY_RUN) {
            token++;
        }
        return token == tokens.length;
    }

    @Override
    public String toString() {
        return sql;
    }
}
