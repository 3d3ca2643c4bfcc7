package io.windrow.server.http;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.FieldError;
import io.windrow.engine.error.WindrowException;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JsonPointer;

/** Refuses a request that lacks a field of its record, unless that field is {@code @Nullable}. */
final class RequiredFields {
    private static final int MOST_ERRORS = 20;

    private final List<FieldError> errors = new ArrayList<>();

    private RequiredFields() {}

    static Object check(@Nullable Object request) {
        if (request == null) {
            throw new WindrowException(ErrorCode.MALFORMED_REQUEST, "The request's body is null. Send a JSON object.");
        }
        RequiredFields fields = new RequiredFields();
        fields.visitRecord(request, JsonPointer.empty());
        if (!fields.errors.isEmpty()) {
            throw new WindrowException(ErrorCode.INVALID_REQUEST, fields.errors);
        }
        return request;
    }

    private void visitRecord(Object value, JsonPointer path) {
        if (value instanceof Record) {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                Method accessor = component.getAccessor();
                ReflectionUtils.makeAccessible(accessor);
                visit(
                        ReflectionUtils.invokeMethod(accessor, value),
                        component.getAnnotatedType(),
                        path,
                        JsonTerms.snakeCase(component.getName()));
            }
        }
    }

    private void visit(@Nullable Object value, AnnotatedType type, JsonPointer parent, Object step) {
        if (value == null) {
            boolean mayBeNull = type.isAnnotationPresent(Nullable.class) || type.getType() == Object.class;
            if (!mayBeNull && errors.size() < MOST_ERRORS) {
                String pointer = parent.appendProperty(step.toString()).toString();
                errors.add(
                        new FieldError(pointer, JsonTerms.subject(pointer) + " is missing or null. Give it a value."));
            }
        } else if (value instanceof Record) {
            visitRecord(value, parent.appendProperty(step.toString()));
        } else if (type instanceof AnnotatedParameterizedType container) {
            AnnotatedType[] arguments = container.getAnnotatedActualTypeArguments();
            JsonPointer path = parent.appendProperty(step.toString());
            if (value instanceof List<?> list) {
                for (int index = 0; index < list.size(); index++) {
                    visit(list.get(index), arguments[0], path, index);
                }
            } else if (value instanceof Map<?, ?> map) {
                map.forEach((key, item) -> visit(item, arguments[1], path, key));
            }
        }
    }
}
