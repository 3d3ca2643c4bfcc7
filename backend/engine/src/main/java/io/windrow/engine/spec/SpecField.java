package io.windrow.engine.spec;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One component of a spec record. Reading, writing and the OpenAPI schema all go by this view of it.
 *
 * @param name as JSON spells it
 */
public record SpecField(String name, RecordComponent component) {
    private static final ClassValue<List<SpecField>> FIELDS = new ClassValue<>() {
        @Override
        protected List<SpecField> computeValue(Class<?> record) {
            return Arrays.stream(record.getRecordComponents())
                    .map(SpecField::of)
                    .toList();
        }
    };

    public static List<SpecField> of(Class<?> record) {
        return FIELDS.get(record);
    }

    private static SpecField of(RecordComponent component) {
        JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
        String snakeCase = component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
        return new SpecField(renamed == null ? snakeCase : renamed.value(), component);
    }

    public AnnotatedType type() {
        return component.getAnnotatedType();
    }

    /** The type without its arguments. */
    public static Class<?> classOf(AnnotatedType type) {
        return (Class<?>) (type.getType() instanceof ParameterizedType generic ? generic.getRawType() : type.getType());
    }

    /** The type of a list's items, or of a map's values. */
    public static AnnotatedType contentOf(AnnotatedType type) {
        AnnotatedType[] arguments = ((AnnotatedParameterizedType) type).getAnnotatedActualTypeArguments();
        return arguments[arguments.length - 1];
    }

    public static boolean isOptional(AnnotatedType type) {
        return type.isAnnotationPresent(Nullable.class);
    }

    /** How JSON spells an enum's constant. */
    public static String spelling(Object constant) {
        return ((Enum<?>) constant).name().toLowerCase(Locale.ROOT);
    }
}
