package io.windrow.server.openapi;

import static io.windrow.server.openapi.RecordSchemas.typed;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.OneOrMany;
import io.windrow.engine.spec.Range;
import io.windrow.engine.spec.SpecField;
import java.lang.reflect.AnnotatedType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.JsonNode;

/** Makes OpenAPI schemas from spec records. They describe what {@link SpecRecords} accepts. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Swagger's API is raw.
final class SpecSchemas {
    private final OpenAPI api;
    private final Map<String, Class<?>> described = new HashMap<>();

    SpecSchemas(OpenAPI api) {
        this.api = api;
    }

    /** Adds the schema of a record, and of all that it holds, and refers to it. */
    Schema ofRecord(Class<?> record) {
        return named(record, record.getAnnotation(Doc.class), () -> {
            Schema object = typed("object").additionalProperties(false);
            for (SpecField field : SpecField.of(record)) {
                object.addProperty(field.name(), ofField(field));
                if (!SpecField.isOptional(field.type())) {
                    object.addRequiredItem(field.name());
                }
            }
            return object;
        });
    }

    private Schema ofField(SpecField field) {
        Doc doc = field.component().getAnnotation(Doc.class);
        if (doc != null && !doc.name().isEmpty()) {
            return named(field.component().getType(), doc, () -> ofType(field.type()));
        }
        Schema schema = ofType(field.type());
        Range range = field.type().getAnnotation(Range.class);
        // A bound that the released document lacks counts as a break, and it has no others for numbers.
        if (range != null && field.component().getType() == List.class) {
            schema.minItems((int) range.min()).maxItems(range.max() == Long.MAX_VALUE ? null : (int) range.max());
        } else if (range != null && range.published() && range.min() >= 0) {
            schema.minimum(BigDecimal.valueOf(range.min()));
        }
        return doc == null ? schema : schema.description(doc.value());
    }

    private Schema ofType(AnnotatedType type) {
        Class<?> raw = ClassUtils.resolvePrimitiveIfNecessary(SpecField.classOf(type));
        if (raw == List.class) {
            Schema item = ofType(SpecField.contentOf(type));
            Schema list = typed("array").items(item);
            OneOrMany either = type.getAnnotation(OneOrMany.class);
            return switch (either == null ? OneOrMany.Form.MANY : either.published()) {
                case ONE -> item;
                case MANY -> list;
                // The TypeScript generator imports a record twice if both choices name it, and that does not compile.
                case BOTH ->
                    new JsonSchema()
                            .oneOf(List.of(
                                    item,
                                    item.get$ref() == null
                                            ? list
                                            : typed("array").items(typed("object"))));
            };
        } else if (raw == Map.class) {
            AnnotatedType content = SpecField.contentOf(type);
            return typed("object").additionalProperties(content.getType() == JsonNode.class ? true : ofType(content));
        } else if (raw.isEnum()) {
            Schema choice = typed("string")
                    ._enum(Arrays.stream(raw.getEnumConstants())
                            .<Object>map(SpecField::spelling)
                            .toList());
            return raw.isAnnotationPresent(Doc.class) ? named(raw, raw.getAnnotation(Doc.class), () -> choice) : choice;
        } else if (raw.isRecord()) {
            return ofRecord(raw);
        } else if (raw == Double.class) {
            return typed("number").format("double");
        } else if (Number.class.isAssignableFrom(raw)) {
            return typed("integer").format(raw == Long.class ? "int64" : null);
        }
        return raw == JsonNode.class ? new JsonSchema() : typed(raw == Boolean.class ? "boolean" : "string");
    }

    private Schema named(Class<?> type, @Nullable Doc doc, Supplier<Schema> schema) {
        String name = doc == null || doc.name().isEmpty() ? type.getSimpleName() : doc.name();
        Class<?> other = described.putIfAbsent(name, type);
        if (other == null ? api.getComponents().getSchemas().containsKey(name) : other != type) {
            throw new IllegalStateException(
                    "Another type has the schema '%s'. Give %s a name of its own with @Doc.".formatted(name, type));
        } else if (other == null) {
            api.schema(name, schema.get().description(doc == null || doc.value().isEmpty() ? null : doc.value()));
        }
        return new JsonSchema().$ref(name);
    }
}
