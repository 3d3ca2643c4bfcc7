package io.windrow.engine.temporal.written;

import io.windrow.engine.spec.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A row set as it is written: the rows at the end of a path from the entity. */
@Doc(name = "RowSet")
public record WrittenRows(
        List<String> path,

        @Doc("Two durations from the anchor time; the first may be null") @Nullable
        List<JsonNode> window,

        @Nullable String time,
        @Nullable String where,
        @Nullable Boolean active,
        @Nullable Boolean distinct) {}
