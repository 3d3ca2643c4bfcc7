package io.windrow.engine.kind;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.Effort;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Further questions for a version whose samples are each an entity at a time. */
public interface PointInTime {
    /** For each sample, the sizes of its lists. */
    List<JsonNode> sizes(long[] indices, Effort effort);

    /** Samples for any entities and times, each an object with {@code entity}, {@code time} and perhaps {@code carry}. */
    BatchSource query(List<JsonNode> anchors, boolean withLabels);

    /** The statistics and the tokenizer that the pin fitted, which the encodings of features apply. */
    JsonNode fit();
}
