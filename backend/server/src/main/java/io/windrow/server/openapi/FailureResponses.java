package io.windrow.server.openapi;

import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.windrow.server.samples.ArrowResponses;
import java.util.List;
import java.util.Objects;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.method.HandlerMethod;

/** Lists an operation's failures, which follow from what it takes and what it gives. */
final class FailureResponses {
    private FailureResponses() {}

    static void addTo(Operation operation, HandlerMethod handler) {
        List<Parameter> parameters = Objects.requireNonNullElse(operation.getParameters(), List.of());
        boolean hasBody = operation.getRequestBody() != null;
        boolean hasInput = hasBody
                || parameters.stream().anyMatch(parameter -> parameter.getIn().equals("query"));
        boolean streams = handler.hasMethodAnnotation(ArrowResponses.ArrowStream.class);
        boolean changes = !handler.hasMethodAnnotation(GetMapping.class);
        add(operation, hasInput, "400", "The request is malformed, or has an unknown field");
        add(
                operation,
                parameters.stream().anyMatch(parameter -> parameter.getIn().equals("path")),
                "404",
                "There is no such thing");
        add(operation, changes || streams, "409", "It conflicts with what exists, or the pinned data has changed");
        add(
                operation,
                parameters.stream().anyMatch(parameter -> parameter.getName().equals("If-Match")),
                "412",
                "If-Match is stale");
        add(operation, hasBody || streams, "413", "The request or its answer is past a limit");
        add(operation, hasInput || streams, "422", "A value is not valid");
        add(operation, streams, "429", "The server is busy; try again after Retry-After seconds");
        add(operation, true, "default", "Another failure");
    }

    private static void add(Operation operation, boolean possible, String status, String description) {
        if (possible) {
            Content problem = new Content()
                    .addMediaType("application/problem+json", new MediaType().schema(new Schema<>().$ref("Problem")));
            operation
                    .getResponses()
                    .addApiResponse(
                            status, new ApiResponse().description(description).content(problem));
        }
    }
}
