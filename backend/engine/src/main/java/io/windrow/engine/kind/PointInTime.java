package io.windrow.engine.kind;

import io.windrow.engine.batch.BatchSource;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What samples that are an entity at a time can tell beyond their batches. */
public interface PointInTime {
    /** For each sample, the sizes of its lists. */
    List<JsonNode> sizes(long[] indices);

    /** Samples for any entities and times, each an object with {@code entity}, {@code time} and perhaps {@code carry}. */
    BatchSource query(List<JsonNode> anchors, boolean withLabels);

    /** What was learnt for the encodings. */
    JsonNode fit();
}
