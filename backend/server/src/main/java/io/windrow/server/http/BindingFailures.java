package io.windrow.server.http;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import java.util.Arrays;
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
            return unknownField(pointer, Objects.requireNonNullElse(unknown.getKnownPropertyIds(), List.of()));
        }
        JsonNode value = body.at(path);
        if (value.isMissingNode() && !pointer.isEmpty()) {
            // Jackson reports a missing required field before it notices that the field is there but misspelt.
            List<String> known = fieldsOfOwner(failure);
            for (String name : body.at(path.head()).propertyNames()) {
                if (!known.isEmpty() && !known.contains(name)) {
                    return unknownField(path.head().appendProperty(name).toString(), known);
                }
            }
        }
        String detail = "%s is %s. Use %s."
                .formatted(
                        JsonTerms.subject(pointer),
                        value.isMissingNode() ? "missing" : Wording.brief(value),
                        JsonTerms.expected(targetType(failure)));
        return WindrowException.field(
                pointer.isEmpty() ? ErrorCode.MALFORMED_REQUEST : ErrorCode.INVALID_REQUEST, pointer, detail);
    }

    private static List<String> fieldsOfOwner(JacksonException failure) {
        Object owner = failure.getPath().get(failure.getPath().size() - 1).from();
        if (!(owner instanceof Class<?> type) || !type.isRecord()) {
            return List.of();
        }
        return Arrays.stream(type.getRecordComponents())
                .map(component -> JsonTerms.snakeCase(component.getName()))
                .toList();
    }

    private static WindrowException unknownField(String pointer, Collection<?> known) {
        List<String> names = known.stream().map(Object::toString).sorted().toList();
        return WindrowException.field(
                ErrorCode.UNKNOWN_FIELD,
                pointer,
                "%s is unknown. The fields are: %s.".formatted(JsonTerms.subject(pointer), String.join(", ", names)));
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
