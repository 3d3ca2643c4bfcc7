package io.windrow.engine.kind;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** What a version does to its numbers and pictures between the table and the trainer. */
public interface Transformation {
    /** All that a robot needs to do the same, and to undo it. docs/transforms.md has its layout. */
    ObjectNode document();

    /** By transformed column. */
    Map<String, List<DimensionHistograms>> histograms();
}
