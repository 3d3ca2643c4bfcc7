package io.windrow.engine.kind;

import io.windrow.engine.batch.BatchSource;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds a version's source rows by the values of some columns. */
public interface Lookup {
    /**
     * Reads the rows that match each key.
     *
     * @param keys each a user's object from column to value
     * @param columns null for the version's own
     */
    BatchSource find(List<JsonNode> keys, @Nullable List<String> columns);
}
