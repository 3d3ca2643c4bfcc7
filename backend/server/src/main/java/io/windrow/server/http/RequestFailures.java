package io.windrow.server.http;

import static io.windrow.engine.error.ErrorCode.FORBIDDEN;
import static io.windrow.engine.error.ErrorCode.INTERNAL;
import static io.windrow.engine.error.ErrorCode.MALFORMED_REQUEST;
import static io.windrow.engine.error.ErrorCode.METHOD_NOT_ALLOWED;
import static io.windrow.engine.error.ErrorCode.NOT_ACCEPTABLE;
import static io.windrow.engine.error.ErrorCode.NOT_FOUND;
import static io.windrow.engine.error.ErrorCode.TOO_LARGE;
import static io.windrow.engine.error.ErrorCode.UNAVAILABLE;
import static io.windrow.engine.error.ErrorCode.UNSUPPORTED_MEDIA_TYPE;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import java.util.UUID;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.method.annotation.HandlerMethodValidationException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Says in Windrow's terms what Spring, Tomcat or PostgreSQL found wrong with a request. */
final class RequestFailures {
    private RequestFailures() {}

    static WindrowException explain(Exception failure, HttpServletRequest request) {
        String call = request.getMethod() + " " + request.getRequestURI();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof WindrowException known) {
                return known;
            }
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            WindrowException explained = ofWeb(cause, call);
            if (explained != null) {
                return explained;
            }
        }
        return DatabaseFailures.explain(failure).orElseGet(() -> WindrowException.from(failure, "answering " + call));
    }

    static ErrorCode codeOf(int status) {
        return switch (status) {
            case 401 -> ErrorCode.UNAUTHENTICATED;
            case 403 -> FORBIDDEN;
            case 404 -> NOT_FOUND;
            case 405 -> METHOD_NOT_ALLOWED;
            case 406 -> NOT_ACCEPTABLE;
            case 413 -> TOO_LARGE;
            case 415 -> UNSUPPORTED_MEDIA_TYPE;
            case 500 -> INTERNAL;
            case 503 -> UNAVAILABLE;
            default -> MALFORMED_REQUEST;
        };
    }

    private static @Nullable WindrowException ofWeb(Throwable failure, String call) {
        if (failure instanceof MethodArgumentNotValidException invalid) {
            return ValidationFailures.explain(invalid);
        }
        if (failure instanceof HandlerMethodValidationException invalid && !invalid.isForReturnValue()) {
            return ValidationFailures.explain(invalid);
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return ofParameter(mismatch);
        }
        if (failure instanceof HttpMessageNotReadableException) {
            return new WindrowException(MALFORMED_REQUEST, call + " has no body that can be read. Send a JSON object.");
        }
        if (failure instanceof InvalidParameterException) {
            return new WindrowException(
                    MALFORMED_REQUEST,
                    "The query of %s cannot be decoded. Percent-encode it as UTF-8.".formatted(call));
        }
        if (failure instanceof HttpMediaTypeNotSupportedException unsupported) {
            return new WindrowException(
                    UNSUPPORTED_MEDIA_TYPE,
                    "%s does not take Content-Type '%s'. Send application/json."
                            .formatted(call, Objects.toString(unsupported.getContentType(), "")));
        }

        return failure instanceof ErrorResponse known ? ofStatus(known, call) : null;
    }

    private static WindrowException ofStatus(ErrorResponse failure, String call) {
        ErrorCode code = codeOf(failure.getStatusCode().value());
        String detail = switch (code) {
            case NOT_FOUND -> "There is no %s. /swagger-ui.html lists the API.".formatted(call);
            case METHOD_NOT_ALLOWED ->
                "%s is not allowed. Use one of %s."
                        .formatted(call, failure.getHeaders().getAllow());
            case NOT_ACCEPTABLE -> "%s cannot answer in a type that Accept lists. Send */*.".formatted(call);
            default -> "%s: %s".formatted(call, failure.getBody().getDetail());
        };
        return new WindrowException(code, detail);
    }

    private static WindrowException ofParameter(MethodArgumentTypeMismatchException mismatch) {
        // A path with a malformed id names nothing, just as one with an unknown id does.
        boolean isId = mismatch.getParameter().hasParameterAnnotation(PathVariable.class)
                && mismatch.getRequiredType() == UUID.class;
        return new WindrowException(
                isId ? NOT_FOUND : MALFORMED_REQUEST,
                "Parameter '%s' is '%s'. Use %s."
                        .formatted(
                                mismatch.getName(),
                                Wording.brief(mismatch.getValue()),
                                JsonTerms.expected(mismatch.getRequiredType())));
    }
}
