package io.windrow.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import org.jspecify.annotations.Nullable;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.util.UriUtils;

/** Names the author of an edit: the signed-in caller or, without sign-in, the name in a header. */
public final class Authors {
    /** Percent-encoded, since a header holds only ASCII. */
    public static final String HEADER = "Windrow-Author";

    private static final int MAX_CHARACTERS = 200;

    private Authors() {}

    /** Whoever is signed in, else the header's name. */
    public static @Nullable String of(@Nullable String header) {
        return Caller.current().map(Caller::name).orElseGet(() -> decode(header));
    }

    /** The same for the request on this thread, if there is one. */
    public static @Nullable String current() {
        return RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes current
                ? of(current.getRequest().getHeader(HEADER))
                : null;
    }

    public static @Nullable String decode(@Nullable String header) {
        if (header == null) {
            return null;
        }
        boolean wellFormed = header.length() <= 9 * MAX_CHARACTERS && !header.matches(".*%(?!\\p{XDigit}{2}).*");
        String name = wellFormed ? UriUtils.decode(header, UTF_8) : "";
        if (name.isBlank() || name.length() > MAX_CHARACTERS || name.chars().anyMatch(Character::isISOControl)) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "%s is '%s'. Give a percent-encoded name of up to %d characters."
                            .formatted(HEADER, Wording.brief(header), MAX_CHARACTERS));
        }
        return name;
    }
}
