package io.windrow.server.http;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;
import tools.jackson.databind.PropertyNamingStrategies;

/** Translates Java field names and types into the terms of JSON, for error messages. */
final class JsonTerms {
    private static final SnakeCase SNAKE_CASE = new SnakeCase();

    private JsonTerms() {}

    static String snakeCase(String javaName) {
        return SNAKE_CASE.apply(javaName);
    }

    static String subject(String pointer) {
        return pointer.isEmpty() ? "The request's body" : "Field '%s'".formatted(pointer.substring(1));
    }

    static String expected(@Nullable Class<?> declared) {
        if (declared == null) {
            return "a value of the type that the API describes";
        }
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(declared);
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .map(constant -> StringUtils.quote(constant.toString().toLowerCase(Locale.ROOT)))
                    .collect(Collectors.joining(", ", "one of ", ""));
        }
        if (type != byte[].class && (type.isArray() || Collection.class.isAssignableFrom(type))) {
            return "a list";
        }
        return Map.<Class<?>, String>of(
                        Integer.class, "an integer of at most 32 bits",
                        Long.class, "an integer of at most 64 bits",
                        Double.class, "a number",
                        Float.class, "a number",
                        Boolean.class, "true or false",
                        String.class, "text",
                        UUID.class, "an id",
                        byte[].class, "base64 text")
                .getOrDefault(type, "an object");
    }

    private static final class SnakeCase extends PropertyNamingStrategies.SnakeCaseStrategy {
        private static final long serialVersionUID = 1;

        String apply(String name) {
            return translate(name);
        }
    }
}
