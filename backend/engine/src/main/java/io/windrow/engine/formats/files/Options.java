package io.windrow.engine.formats.files;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.TypeNames;
import io.windrow.engine.value.Wording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/** Reads a request's {@code options}, and refuses a wrong one by name. */
public record Options(Map<String, Object> values) {
    public static WindrowException invalid(String option, String sentence) {
        return WindrowException.field(
                ErrorCode.INVALID_REQUEST, "/options/" + option, "options." + option + " " + sentence);
    }

    /** The source could be read in several ways, and an option settles which. */
    public static WindrowException needed(String option, String detail) {
        return WindrowException.field(ErrorCode.INVALID_SOURCE, "/options/" + option, detail);
    }

    public <T> @Nullable T get(String option, Class<T> type, Predicate<T> isValid, String expected) {
        Object value = values.get(option);
        if (value != null && !(type.isInstance(value) && isValid.test(type.cast(value)))) {
            throw invalid(option, "is '%s'. Give %s.".formatted(Wording.brief(value), expected));
        }
        return type.cast(value);
    }

    public @Nullable String oneOf(String option, String... choices) {
        return get(option, String.class, List.of(choices)::contains, "one of '" + String.join("', '", choices) + "'");
    }

    public @Nullable List<String> texts(String option) {
        List<?> list = get(
                option,
                List.class,
                items -> ((List<?>) items).stream().allMatch(String.class::isInstance),
                "a list of texts");
        return list == null ? null : list.stream().map(String::valueOf).toList();
    }

    public Map<String, DataType> types() {
        Map<?, ?> given = get("types", Map.class, any -> true, "an object from column to type");
        Map<String, DataType> types = new LinkedHashMap<>();
        if (given != null) {
            given.forEach((column, type) -> types.put(String.valueOf(column), type(String.valueOf(type))));
        }
        return types;
    }

    private static DataType type(String text) {
        DataType type = TypeNames.parse(text);
        if (type == null) {
            throw invalid("types", "has the type '%s'. Use %s.".formatted(Wording.brief(text), TypeNames.EXPECTED));
        }
        return type;
    }
}
