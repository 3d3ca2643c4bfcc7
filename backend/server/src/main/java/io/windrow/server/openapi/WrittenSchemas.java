package io.windrow.server.openapi;

import com.fasterxml.jackson.core.type.TypeReference;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.util.Yaml31;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.windrow.engine.diff.VersionDiff;
import io.windrow.engine.stats.ColumnSummary;
import io.windrow.server.http.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;

/** Adds what Java's types do not say: each kind's spec, jobs' results, and examples. */
@Component
class WrittenSchemas implements OpenApiCustomizer {
    private static final List<String> WITH_SPEC =
            List.of("Dataset", "NewDataset", "DatasetEdit", "NewPreview", "Revision", "Version");

    @Override
    public void customise(OpenAPI api) {
        Stream.of(Problem.class, ColumnSummary.class, VersionDiff.class)
                .forEach(type -> ModelConverters.getInstance(true).readAll(type).forEach(api::schema));
        read("schemas", new TypeReference<Map<String, Schema<?>>>() {}).forEach(api::schema);
        WITH_SPEC.forEach(name -> schema(api, name).addProperty("spec", new JsonSchema().$ref("DatasetSpec")));
        schema(api, "Job").addProperty("result", RecordSchemas.orNull(new JsonSchema().$ref("JobResult")));
        schema(api, "NewDerivedVersion")
                .addProperty("spec", anyObject().description("Fields that replace the parent's; null removes one"));
        Map.of("exclude", "Exclusion", "trim", "Trim", "relabel", "Relabel")
                .forEach((sort, edit) -> schema(api, "CurationEdits")
                        .addProperty(sort, RecordSchemas.typed("array").items(new JsonSchema().$ref(edit))));
        schema(api, "Review").addProperty("curation", new JsonSchema().$ref("Curation"));
        schema(api, "Run").addProperty("labels", anyObject());
        read("examples", new TypeReference<Map<String, Object>>() {})
                .forEach((name, example) -> schema(api, name).addExample(example));
    }

    private static Schema<?> anyObject() {
        return RecordSchemas.typed("object").additionalProperties(true);
    }

    @SuppressWarnings("unchecked") // Swagger's API is raw.
    private static Schema<Object> schema(OpenAPI api, String name) {
        return Objects.requireNonNull(api.getComponents().getSchemas().get(name), name);
    }

    private static <T> T read(String name, TypeReference<T> type) {
        try (InputStream yaml = WrittenSchemas.class.getResourceAsStream("/openapi/" + name + ".yaml")) {
            return Yaml31.mapper().readValue(yaml, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
