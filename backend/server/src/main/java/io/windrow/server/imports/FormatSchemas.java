package io.windrow.server.imports;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.windrow.engine.formats.Formats;
import io.windrow.engine.formats.contract.Option;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;

/** Puts the registered formats and their options into the OpenAPI document. */
@Component
class FormatSchemas implements OpenApiCustomizer {
    private static final String OPTIONS = "ImportOptions";

    private final Formats formats;

    FormatSchemas(Formats formats) {
        this.formats = formats;
    }

    @Override
    @SuppressWarnings({"rawtypes", "unchecked"}) // Swagger's API is raw.
    public void customise(OpenAPI api) {
        Schema<Object> options = typed("object");
        formats.options().forEach(option -> options.addProperty(option.name(), describe(option)));
        api.schema(OPTIONS, options);

        Map<String, Schema> schemas = api.getComponents().getSchemas();
        for (String request : List.of("NewImport", "NewImportPreview")) {
            Objects.requireNonNull(schemas.get(request))
                    .addProperty(
                            "options", new JsonSchema().oneOf(List.of(new JsonSchema().$ref(OPTIONS), typed("null"))));
        }
        Map<String, Schema> fields =
                Objects.requireNonNull(schemas.get("NewImport")).getProperties();
        Objects.requireNonNull(fields.get("format")).setEnum(withNull(formats.names()));
    }

    private Schema<Object> describe(Option option) {
        Schema<Object> schema = switch (option.type()) {
            case BOOLEAN -> typed("boolean");
            case INTEGER -> typed("integer").format("int32");
            case INTEGERS -> typed("array").items(typed("integer").format("int64"));
            case NUMBER -> typed("number").format("double");
            case TEXT -> typed("string");
            case TEXTS -> typed("array").items(typed("string"));
            case TEXT_BY_NAME -> typed("object").additionalProperties(typed("string"));
            case OBJECT -> typed("object").additionalProperties(true);
        };
        schema.addType("null");
        schema.setEnum(option.choices().isEmpty() ? null : withNull(option.choices()));
        schema.setDescription(
                "%s. For %s.".formatted(option.description(), String.join(", ", formats.namesTaking(option))));
        return schema;
    }

    private static List<Object> withNull(List<String> values) {
        List<Object> all = new ArrayList<>(values);
        all.add(null);
        return all;
    }

    private static Schema<Object> typed(String type) {
        return new JsonSchema().types(new LinkedHashSet<>(List.of(type)));
    }
}
