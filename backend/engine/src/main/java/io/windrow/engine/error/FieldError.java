package io.windrow.engine.error;

/** One invalid field of a request, found by its JSON pointer. */
public record FieldError(String pointer, String detail) {}
