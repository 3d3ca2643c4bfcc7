package io.windrow.server.openapi;

import com.fasterxml.jackson.core.type.TypeReference;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.util.Yaml31;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.windrow.engine.curation.Curation;
import io.windrow.engine.version.Kinds;
import io.windrow.server.http.Problem;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;
import org.springframework.util.ClassUtils;

/** Describes the fields that routes pass on as plain JSON, such as a spec or a job's result, and adds examples. */
@Component
class WrittenSchemas implements OpenApiCustomizer {
    private static final List<String> WITH_SPEC =
            List.of("Dataset", "NewDataset", "DatasetEdit", "NewPreview", "Revision", "Version");

    private final Kinds kinds;

    private final List<JobHandler<?>> jobs;

    WrittenSchemas(Kinds kinds, List<JobHandler<?>> jobs) {
        this.jobs = jobs;
        this.kinds = kinds;
    }

    @Override
    public void customise(OpenAPI api) {
        ModelConverters.getInstance(true).readAll(Problem.class).forEach(api::schema);
        api.schema("JobResult", jobResult(api));
        SpecSchemas specs = new SpecSchemas(api);
        Schema<Object> anySpec = new JsonSchema().description("The spec of the dataset's kind.");
        kinds.specTypes().stream().map(specs::ofRecord).forEach(anySpec::addAnyOfItem);
        api.schema("DatasetSpec", anySpec);

        WITH_SPEC.forEach(name -> schema(api, name).addProperty("spec", new JsonSchema().$ref("DatasetSpec")));
        schema(api, "Job").addProperty("result", RecordSchemas.orNull(new JsonSchema().$ref("JobResult")));
        schema(api, "NewDerivedVersion")
                .addProperty("spec", anyObject().description("Fields that replace the parent's; null removes one"));
        schema(api, "Curation").getProperties().forEach(schema(api, "CurationEdits")::addProperty);
        schema(api, "Review")
                .addProperty("curation", specs.ofRecord(Curation.class))
                .addProperty("pinned_curation", RecordSchemas.orNull(specs.ofRecord(Curation.class)));
        schema(api, "Run").addProperty("labels", anyObject());
        examples().forEach((name, example) -> schema(api, name).addExample(example));
    }

    /** Has the fields of every handler's result record, and adds the schemas that those refer to. */
    @SuppressWarnings({"rawtypes", "unchecked"}) // Swagger's API is raw.
    private Schema<?> jobResult(OpenAPI api) {
        Map<String, Schema> fields = new TreeMap<>();
        for (JobHandler<?> job : jobs) {
            Class<?> result = ClassUtils.getMethod(
                            ClassUtils.getUserClass(job), "run", job.inputType(), JobContext.class)
                    .getReturnType();
            if (result.isRecord()) {
                Map<String, Schema> schemas =
                        new HashMap<>(ModelConverters.getInstance(true).readAll(result));
                Map<String, Schema> own = Objects.requireNonNull(schemas.remove(result.getSimpleName()))
                        .getProperties();
                Objects.requireNonNullElse(own, Map.<String, Schema>of())
                        .forEach((name, field) -> fields.putIfAbsent(
                                name, field.get$ref() == null ? field.description(job.type()) : field));
                schemas.forEach(api::schema);
            }
        }
        return RecordSchemas.typed("object")
                .description("What a job made. Each type of job sets its own fields.")
                .properties(fields);
    }

    private static Schema<?> anyObject() {
        return RecordSchemas.typed("object").additionalProperties(true);
    }

    @SuppressWarnings("unchecked") // Swagger's API is raw.
    private static Schema<Object> schema(OpenAPI api, String name) {
        return Objects.requireNonNull(api.getComponents().getSchemas().get(name), name);
    }

    private static Map<String, Object> examples() {
        try (InputStream yaml = WrittenSchemas.class.getResourceAsStream("/openapi/examples.yaml")) {
            return Yaml31.mapper().readValue(yaml, new TypeReference<>() {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
