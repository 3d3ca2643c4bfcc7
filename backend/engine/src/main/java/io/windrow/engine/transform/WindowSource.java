package io.windrow.engine.transform;

import io.windrow.engine.batch.OutputColumn;
import java.util.BitSet;
import java.util.List;

/** The windows that transforms are applied to. */
public interface WindowSource {
    long count();

    /** A served column's windows. */
    OutputColumn.Stored windows(String column, long[] samples);

    /** Any column's value at the anchors. */
    OutputColumn.Stored atAnchors(String column, long[] samples);

    /** For each sample and offset, whether it lies outside the group. */
    BitSet padding(List<Integer> offsets, long[] samples);

    /** Names the row at an offset from a sample's anchor, by its keys. */
    String describe(long sample, int offset);
}
