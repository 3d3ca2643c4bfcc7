package io.windrow.server.datasets;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A dataset's definition as one save left it. */
record Revision(
        long revision,
        String kind,
        JsonNode spec,
        @Nullable String description,
        @Nullable String author,
        Instant createdAt) {}
