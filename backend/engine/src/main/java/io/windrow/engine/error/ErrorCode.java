package io.windrow.engine.error;

/** The stable {@code code} of a failure in the API, and the HTTP status that it is sent with. */
public enum ErrorCode {
    MALFORMED_REQUEST(400),
    UNKNOWN_FIELD(400),

    UNAUTHENTICATED(401),
    FORBIDDEN(403),

    NOT_FOUND(404),
    END_OF_RUN(404),

    METHOD_NOT_ALLOWED(405),
    NOT_ACCEPTABLE(406),

    ALREADY_EXISTS(409),
    CONFLICT(409),
    /** Another curator has changed the same part of a group's edits. */
    EDIT_CONFLICT(409),
    IN_USE(409),
    CANCELLED(409),
    CHECKPOINT_MISMATCH(409),
    /** Data that a version needs is gone or is no longer the data that was pinned. */
    SOURCE_CHANGED(409),

    STALE(412),
    TOO_LARGE(413),
    UNSUPPORTED_MEDIA_TYPE(415),

    INVALID_REQUEST(422),
    INVALID_SPEC(422),
    /** A table's rows break a rule of the dataset's kind. */
    INVALID_DATA(422),
    /** An import's source is missing, damaged or not allowed. */
    INVALID_SOURCE(422),
    /** A video or an image cannot be decoded. */
    INVALID_MEDIA(422),
    SCHEMA_MISMATCH(422),

    BUSY(429),

    INTERNAL(500),
    /** A store or a remote host failed; the same call may work later. */
    UNAVAILABLE(503),
    DISK_FULL(507);

    private final int status;

    ErrorCode(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }
}
