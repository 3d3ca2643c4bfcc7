package io.windrow.engine.formats.contract;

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

/** A request's {@code options}. Each getter gives null for an absent option, and refuses a wrong value by name. */
public record Options(Map<String, Object> values) {
    /** The error for a wrong value. The sentence follows the option's name. */
    public static WindrowException invalid(String option, String sentence) {
        return WindrowException.field(
                ErrorCode.INVALID_REQUEST, "/options/" + option, "options." + option + " " + sentence);
    }

    /** The error for a source that could be read in several ways, where this option would settle which. */
    public static WindrowException needed(String option, String detail) {
        return WindrowException.field(ErrorCode.INVALID_SOURCE, "/options/" + option, detail);
    }

    public boolean has(Option option) {
        return values.containsKey(option.name());
    }

    /** The value, if it has this type and is valid. In the error, {@code expected} follows the word "Give". */
    public <T> @Nullable T get(Option option, Class<T> type, Predicate<T> isValid, String expected) {
        Object value = values.get(option.name());
        if (value != null && !(type.isInstance(value) && isValid.test(type.cast(value)))) {
            throw invalid(option.name(), "is '%s'. Give %s.".formatted(Wording.brief(value), expected));
        }
        return type.cast(value);
    }

    public @Nullable String oneOf(Option option) {
        return get(
                option,
                String.class,
                option.choices()::contains,
                "one of '" + String.join("', '", option.choices()) + "'");
    }

    public @Nullable List<String> texts(Option option) {
        List<?> list = get(
                option,
                List.class,
                items -> ((List<?>) items).stream().allMatch(String.class::isInstance),
                "a list of texts");
        return list == null ? null : list.stream().map(String::valueOf).toList();
    }

    /** The types that {@link Option#TYPES} sets, by column. */
    public Map<String, DataType> types() {
        Map<?, ?> given = get(Option.TYPES, Map.class, any -> true, "an object from column to type");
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
