package io.windrow.server.http;

import io.windrow.engine.error.FieldError;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.secrets.Secrets;
import java.util.List;
import org.springframework.http.HttpStatus;

/** The body of every failure (RFC 9457), and the reason why a job failed. */
public record Problem(int status, String title, String code, String detail, List<FieldError> errors) {
    public static Problem of(WindrowException failure) {
        return of(failure.code().status(), failure.code().name(), failure.detail(), failure.errors());
    }

    static Problem of(int status, String code, String detail, List<FieldError> errors) {
        HttpStatus known = HttpStatus.resolve(status);
        return new Problem(
                status,
                known == null ? "Error" : known.getReasonPhrase(),
                code,
                Secrets.hideIn(detail),
                errors.stream()
                        .map(error -> new FieldError(error.pointer(), Secrets.hideIn(error.detail()), error.code()))
                        .toList());
    }
}
