package io.windrow.server.datasets;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A definition of samples. It can be edited; its versions cannot. */
public record Dataset(
        UUID id,
        String name,
        String kind,
        JsonNode spec,
        @Nullable String description,
        long revision,
        Instant createdAt,
        Instant updatedAt) {

    /** The ETag. It includes the id, so a dataset that was deleted and created again does not match. */
    String entityTag() {
        return "\"" + id + "-" + revision + "\"";
    }
}
