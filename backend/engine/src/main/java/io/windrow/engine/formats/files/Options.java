package io.windrow.engine.formats.files;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeJsonParser;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Reads a request's {@code options}, and refuses a wrong one by name. */
public record Options(Map<String, Object> values) {
    private static final Pattern ARRAY = Pattern.compile("ARRAY<(.+)>");
    private static final Pattern SCALAR = Pattern.compile(
            "STRING|BOOLEAN|TINYINT|SMALLINT|INT|BIGINT|FLOAT|DOUBLE|DATE|DECIMAL\\(\\d\\d?, ?\\d\\d?\\)|TIMESTAMP(\\([369]\\))?( WITH LOCAL TIME ZONE)?");
    private static final int LONGEST_TYPE = 100;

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
        String spelling = text.strip().toUpperCase(Locale.ROOT);
        Matcher array = ARRAY.matcher(spelling);
        if (text.length() <= LONGEST_TYPE && array.matches()) {
            return DataTypes.ARRAY(type(array.group(1)));
        }
        try {
            if (SCALAR.matcher(spelling).matches()) {
                return DataTypeJsonParser.parseAtomicTypeSQLString(spelling);
            }
        } catch (IllegalArgumentException e) {
            throw invalid("types", "has the type %s. %s".formatted(spelling, e.getMessage()));
        }
        throw invalid(
                "types",
                "has the type '%s'. Use STRING, BOOLEAN, INT, BIGINT, FLOAT, DOUBLE, DECIMAL(p, s), DATE, TIMESTAMP, TIMESTAMP WITH LOCAL TIME ZONE or ARRAY<type>."
                        .formatted(Wording.brief(text)));
    }
}
