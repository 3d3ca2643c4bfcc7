package io.windrow.engine.error;

import org.jspecify.annotations.Nullable;

/**
 * One invalid field of a request, named by its JSON pointer.
 *
 * @param code the sort of fault, or null; some dataset kinds set it
 */
public record FieldError(
        String pointer, String detail, @Nullable String code) {
    public FieldError(String pointer, String detail) {
        this(pointer, detail, null);
    }
}
