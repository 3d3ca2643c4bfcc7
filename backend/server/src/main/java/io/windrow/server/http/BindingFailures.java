package io.windrow.server.http;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Explains why well-formed JSON does not fit a request's record. */
final class BindingFailures {
    private BindingFailures() {}

    static WindrowException explain(JacksonException failure, JsonNode body) {
        if (failure.getCause() instanceof WindrowException fromConstructor) {
            return fromConstructor;
        }
        if (failure instanceof InvalidDefinitionException) {
            return WindrowException.from(failure, "reading the request");
        }
        JsonPointer path = JsonPointer.empty();
        for (JacksonException.Reference step : failure.getPath()) {
            path = step.getPropertyName() != null
                    ? path.appendProperty(step.getPropertyName())
                    : path.appendIndex(Math.max(0, step.getIndex()));
        }
        String pointer = path.toString();
        if (failure instanceof UnrecognizedPropertyException unknown) {
            return unknownField(pointer, unknown.getKnownPropertyIds());
        }
        JsonNode value = body.at(path);
        String detail = "%s is %s. Use %s."
                .formatted(
                        Wording.subject(pointer),
                        value.isMissingNode() ? "missing" : Wording.shorten(value),
                        Wording.expected(targetType(failure)));
        return WindrowException.field(
                pointer.isEmpty() ? ErrorCode.MALFORMED_REQUEST : ErrorCode.INVALID_REQUEST, pointer, detail);
    }

    private static WindrowException unknownField(String pointer, @Nullable Collection<Object> known) {
        List<String> names = Objects.requireNonNullElse(known, List.of()).stream()
                .map(Object::toString)
                .sorted()
                .toList();
        return WindrowException.field(
                ErrorCode.UNKNOWN_FIELD,
                pointer,
                "%s is unknown. The fields are: %s.".formatted(Wording.subject(pointer), String.join(", ", names)));
    }

    private static @Nullable Class<?> targetType(Throwable failure) {
        if (failure instanceof MismatchedInputException mismatch) {
            return mismatch.getTargetType();
        }
        if (failure instanceof InputCoercionException overflow) {
            return overflow.getTargetType();
        }
        return failure.getCause() == null ? null : targetType(failure.getCause());
    }
}
