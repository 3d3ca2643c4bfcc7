package io.windrow.engine.error;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A failure that a user reads. Its message names the thing, the offending value and the fix. */
public final class WindrowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String detail;
    private final transient List<FieldError> errors;

    public WindrowException(ErrorCode code, String detail) {
        this(code, detail, List.of(), null);
    }

    public WindrowException(ErrorCode code, String detail, @Nullable Throwable cause) {
        this(code, detail, List.of(), cause);
    }

    public WindrowException(ErrorCode code, List<FieldError> errors) {
        this(code, errors.stream().map(FieldError::detail).collect(Collectors.joining(" ")), errors, null);
    }

    private WindrowException(ErrorCode code, String detail, List<FieldError> errors, @Nullable Throwable cause) {
        super(detail, cause);
        this.code = code;
        this.detail = detail;
        this.errors = List.copyOf(errors);
    }

    /** A failure of one field of a request, named by its JSON pointer. */
    public static WindrowException field(ErrorCode code, String pointer, String detail) {
        return new WindrowException(code, List.of(new FieldError(pointer, detail)));
    }

    /**
     * Explains any failure: the first {@code WindrowException} among its causes, a full disk, a
     * failing store, or else a fault of Windrow's own.
     *
     * @param doing what failed, to follow "while": {@code "importing table 'a.b'"}
     */
    public static WindrowException from(Throwable failure, String doing) {
        IOException storage = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof WindrowException known) {
                return known;
            }
            String message = String.valueOf(cause.getMessage());
            if (message.contains("No space left on device") || message.contains("Disk quota exceeded")) {
                return new WindrowException(
                        ErrorCode.DISK_FULL,
                        "The disk filled up while %s. Free some space and try again.".formatted(doing),
                        failure);
            }
            if (cause instanceof IOException io) {
                storage = io;
            }
        }
        if (storage != null) {
            return new WindrowException(
                    ErrorCode.UNAVAILABLE,
                    "Storage failed while %s: %s. Check the storage and try again.".formatted(doing, storage),
                    failure);
        }
        return new WindrowException(
                ErrorCode.INTERNAL,
                "Windrow failed while %s. The server's log has the cause.".formatted(doing),
                failure);
    }

    public ErrorCode code() {
        return code;
    }

    public String detail() {
        return detail;
    }

    public List<FieldError> errors() {
        return errors;
    }
}
