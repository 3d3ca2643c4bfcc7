package io.windrow.engine.kind;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.JsonRows;
import io.windrow.engine.cache.ColumnCache;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * One of a version's groups.
 *
 * @param key as a spec's edits spell it; in a mixture it starts with the part's name
 * @param first its first order value
 */
public record Group(JsonNode key, long first, long rows, long samples) {
    public static final String PART = "_dataset_name";
    public static final String FIRST = "_first";
    public static final String ROWS = "_rows";
    public static final String FIRST_SAMPLE = "_first_sample";
    public static final String SAMPLES = "_samples";
    public static final String SPLIT = "_split";

    /** Reads what {@link SampleSet#groups} gives. */
    public static List<Group> list(BatchSource groups, ColumnCache cache) {
        return JsonRows.of(groups, cache).stream()
                .map(row -> {
                    ArrayNode key = JsonNodeFactory.instance.arrayNode();
                    row.deepCopy()
                            .remove(List.of(FIRST, ROWS, FIRST_SAMPLE, SAMPLES, SPLIT))
                            .values()
                            .forEach(key::add);
                    return new Group(
                            key.size() == 1 ? key.get(0) : key,
                            row.path(FIRST).asLong(),
                            row.path(ROWS).asLong(),
                            row.path(SAMPLES).asLong());
                })
                .toList();
    }

    public long last() {
        return first + rows - 1;
    }
}
