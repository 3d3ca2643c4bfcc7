package io.windrow.server.http;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.FieldError;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.context.MessageSourceResolvable;
import org.springframework.validation.Errors;
import org.springframework.validation.method.ParameterErrors;
import org.springframework.validation.method.ParameterValidationResult;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.method.annotation.HandlerMethodValidationException;
import tools.jackson.core.JsonPointer;

/** Bean validation's findings as field errors with JSON pointers. */
final class ValidationFailures {
    /** In {@code a.b[c.d]}: a map's key or a list's index in brackets, or a property. */
    private static final Pattern STEP = Pattern.compile("\\[([^]]*)]|([^.\\[]+)");

    private ValidationFailures() {}

    static WindrowException explain(MethodArgumentNotValidException failure) {
        return new WindrowException(ErrorCode.INVALID_REQUEST, fieldErrors(failure.getBindingResult()));
    }

    static WindrowException explain(HandlerMethodValidationException failure) {
        List<String> details = new ArrayList<>();
        for (ParameterValidationResult result : failure.getParameterValidationResults()) {
            if (result instanceof ParameterErrors body) {
                return new WindrowException(ErrorCode.INVALID_REQUEST, fieldErrors(body));
            }
            String name = JsonTerms.snakeCase(
                    Objects.toString(result.getMethodParameter().getParameterName()));
            for (MessageSourceResolvable error : result.getResolvableErrors()) {
                details.add(sentence("Parameter '%s'".formatted(name), result.getArgument(), error));
            }
        }
        return new WindrowException(ErrorCode.INVALID_REQUEST, String.join(" ", details));
    }

    private static List<FieldError> fieldErrors(Errors errors) {
        List<FieldError> found = new ArrayList<>();
        errors.getGlobalErrors()
                .forEach(error -> found.add(new FieldError("", Objects.toString(error.getDefaultMessage()))));
        errors.getFieldErrors().forEach(error -> {
            String pointer = pointer(error.getField());
            found.add(new FieldError(pointer, sentence(JsonTerms.subject(pointer), error.getRejectedValue(), error)));
        });
        found.sort(Comparator.comparing(FieldError::pointer).thenComparing(FieldError::detail));
        return found;
    }

    private static String sentence(String subject, @Nullable Object value, MessageSourceResolvable error) {
        String shown = value == null ? "missing" : "'" + Wording.brief(value) + "'";
        String rule = Objects.toString(error.getDefaultMessage());
        return "%s is %s: %s%s".formatted(subject, shown, rule, rule.endsWith(".") ? "" : ".");
    }

    private static String pointer(String propertyPath) {
        JsonPointer pointer = JsonPointer.empty();
        for (var step : STEP.matcher(propertyPath).results().toList()) {
            pointer =
                    pointer.appendProperty(step.group(1) != null ? step.group(1) : JsonTerms.snakeCase(step.group(2)));
        }
        return pointer.toString();
    }
}
