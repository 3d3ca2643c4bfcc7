package io.windrow.server.openapi;

import static io.windrow.server.openapi.RecordSchemas.typed;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.swagger.v3.core.jackson.ModelResolver;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.info.License;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import io.windrow.server.access.Needs;
import io.windrow.server.http.Paging;
import io.windrow.server.idempotency.Idempotent;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.method.HandlerMethod;

@Configuration(proxyBeanMethods = false)
class OpenApiConfiguration {
    private static final String TOKEN = "token";

    static {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Paging.class);
    }

    @Bean
    OpenAPI openApi() {
        return new OpenAPI()
                .info(new Info()
                        .title("Windrow")
                        .version("1")
                        .description("Training datasets on Apache Paimon, served as Arrow batches.")
                        .license(new License().name("Apache-2.0").identifier("Apache-2.0")))
                .schemaRequirement(
                        TOKEN,
                        new SecurityScheme()
                                .type(SecurityScheme.Type.HTTP)
                                .scheme("bearer")
                                .description(
                                        "An API token, or a JWT of the sign-in provider, where the server asks for sign-in"))
                .servers(List.of(new Server().url("/")));
    }

    /** Swagger reads classes with a Jackson 2 mapper of its own, which knows nothing of the server's. */
    @Bean
    ModelResolver recordSchemas() {
        return new RecordSchemas(Json31.mapper().copy().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE))
                .openapi31(true);
    }

    @Bean
    OperationCustomizer conventions() {
        return (operation, handler) -> {
            String feature = handler.getBeanType().getPackageName().replaceFirst(".*\\.", "");
            operation.operationId(handler.getMethod().getName()).tags(List.of(feature));
            addRole(operation, handler);
            addSharedParameters(operation, handler);
            FailureResponses.addTo(operation, handler);
            return operation;
        };
    }

    private static void addRole(Operation operation, HandlerMethod handler) {
        Needs needs = Objects.requireNonNull(
                handler.getMethodAnnotation(Needs.class), handler + " does not say which role it needs");
        operation.addExtension("x-role", needs.value().toString());
        // The empty one stands for a server without sign-in.
        operation.security(List.of(new SecurityRequirement().addList(TOKEN), new SecurityRequirement()));
    }

    private static void addSharedParameters(Operation operation, HandlerMethod handler) {
        if (Arrays.asList(handler.getMethod().getParameterTypes()).contains(Paging.class)) {
            operation.addParametersItem(new QueryParameter()
                    .name("limit")
                    .description("The most items to return")
                    .schema(typed("integer").minimum(BigDecimal.ONE)._default(Paging.DEFAULT_LIMIT)));
            operation.addParametersItem(new QueryParameter()
                    .name("cursor")
                    .description("The `next` of the page before")
                    .schema(typed("string")));
        }
        if (handler.hasMethodAnnotation(Idempotent.class)) {
            operation.addParametersItem(new HeaderParameter()
                    .name(Idempotent.HEADER)
                    .description("The same key and body give the first answer again")
                    .schema(typed("string")));
        }
    }
}
