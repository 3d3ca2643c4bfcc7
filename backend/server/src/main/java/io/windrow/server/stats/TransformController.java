package io.windrow.server.stats;

import io.swagger.v3.oas.annotations.Operation;
import io.windrow.engine.kind.DimensionHistograms;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.versions.Versions;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** What a version does to its numbers. */
@RestController
@RequestMapping("/api/v1/versions/{id}/transforms")
class TransformController {
    private final Versions versions;

    record TransformHistograms(Map<String, List<DimensionHistograms>> columns) {}

    TransformController(Versions versions) {
        this.versions = versions;
    }

    @Needs(Role.VIEWER)
    @GetMapping
    @Operation(
            summary = "Read the transforms with their statistics, as one document that stands alone",
            description =
                    "The Python client's `Transforms` applies and undoes it with no server. A mixture's has one for each part.")
    JsonNode getTransforms(@PathVariable String id) {
        return versions.open(id).transforms();
    }

    @Needs(Role.VIEWER)
    @GetMapping("/histograms")
    @Operation(
            summary =
                    "Count each transformed dimension's values before the steps and after them, in up to 4,096 samples")
    TransformHistograms getTransformHistograms(@PathVariable String id) {
        return new TransformHistograms(versions.open(id).transformation().histograms());
    }
}
