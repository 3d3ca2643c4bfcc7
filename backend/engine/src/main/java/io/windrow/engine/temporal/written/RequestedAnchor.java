package io.windrow.engine.temporal.written;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An entity and a time that a request asks for, with values to carry into the answer. It is not part of a spec. */
public record RequestedAnchor(
        @Nullable JsonNode entity, JsonNode time, @Nullable Map<String, JsonNode> carry) {}
