package io.windrow.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code limit} and {@code cursor} of a list call; a controller takes it as a parameter. A cursor
 * wraps the sort key of the last item served, so pages hold while items come and go:
 *
 * <pre>{@code paging.page(repository.findAfter(paging.afterText(), paging.fetchSize()), Dataset::name)}</pre>
 */
public final class Paging {
    public static final int DEFAULT_LIMIT = 100;
    private static final String CURSOR_PREFIX = "after:";

    private final int limit;
    private final @Nullable String cursor;

    Paging(int limit, @Nullable String cursor) {
        this.limit = limit;
        this.cursor = cursor;
    }

    public int limit() {
        return limit;
    }

    /** How many rows to fetch: one more than the limit, which shows whether a next page exists. */
    public int fetchSize() {
        return limit + 1;
    }

    /** The last key of the page before, or the empty text on the first page. */
    public String afterText() {
        if (cursor == null) {
            return "";
        }
        String decoded;
        try {
            decoded = new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
        } catch (IllegalArgumentException e) {
            throw badCursor();
        }
        if (!decoded.startsWith(CURSOR_PREFIX) || decoded.indexOf('\0') >= 0) {
            throw badCursor();
        }
        return decoded.substring(CURSOR_PREFIX.length());
    }

    /** The last key of the page before, or {@code onFirstPage}. */
    public long afterNumber(long onFirstPage) {
        try {
            return cursor == null ? onFirstPage : Long.parseLong(afterText());
        } catch (NumberFormatException e) {
            throw badCursor();
        }
    }

    /** Makes a page of up to {@link #fetchSize()} rows that follow the cursor. */
    public <T> Page<T> page(List<T> rows, Function<? super T, ?> key) {
        if (rows.size() <= limit) {
            return new Page<>(rows, null);
        }
        byte[] last = (CURSOR_PREFIX + key.apply(rows.get(limit - 1))).getBytes(UTF_8);
        return new Page<>(
                List.copyOf(rows.subList(0, limit)),
                Base64.getUrlEncoder().withoutPadding().encodeToString(last));
    }

    /** Pages through a whole list that is in memory, by name. */
    public <T> Page<T> pageByName(List<T> all, Function<T, String> name) {
        String after = afterText();
        return page(
                all.stream()
                        .filter(item -> name.apply(item).compareTo(after) > 0)
                        .sorted(Comparator.comparing(name))
                        .limit(fetchSize())
                        .toList(),
                name);
    }

    private WindrowException badCursor() {
        return new WindrowException(
                ErrorCode.MALFORMED_REQUEST,
                "Parameter 'cursor' is '%s', which this list did not give. Pass the 'next' of the page before."
                        .formatted(cursor));
    }
}
