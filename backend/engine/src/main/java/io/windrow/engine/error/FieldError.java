package io.windrow.engine.error;

import org.jspecify.annotations.Nullable;

/**
 * One invalid field of a request, found by its JSON pointer.
 *
 * @param code what sort of fault it is, for a kind that tells them apart
 */
public record FieldError(
        String pointer, String detail, @Nullable String code) {
    public FieldError(String pointer, String detail) {
        this(pointer, detail, null);
    }
}
