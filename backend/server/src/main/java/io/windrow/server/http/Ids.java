package io.windrow.server.http;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Looks things up by an id from a request. A malformed id is not found, just like an unknown one. */
public final class Ids {
    public static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Ids() {}

    /**
     * The thing with an id, or {@code NOT_FOUND}.
     *
     * @param fix a sentence that says where to find the right id
     */
    public static <T> T find(String thing, String id, Function<UUID, Optional<T>> finder, String fix) {
        Optional<T> found = UUID_TEXT.matcher(id).matches() ? finder.apply(UUID.fromString(id)) : Optional.empty();
        return found.orElseThrow(() -> new WindrowException(
                ErrorCode.NOT_FOUND, "There is no %s '%s'. %s".formatted(thing, Wording.brief(id), fix)));
    }
}
