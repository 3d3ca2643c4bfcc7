package io.windrow.engine.transform;

import io.windrow.engine.batch.Slots;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.stats.ColumnSummary;
import java.util.BitSet;
import java.util.List;

/**
 * Some samples that are transformed together.
 *
 * @param fitted the statistics of the normalisations, in their order, as far as they are known
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Block(WindowSource source, long[] samples, List<ColumnSummary> fitted, ColumnCache cache) {
    double[] windows(String column) {
        return new Slots(source.windows(column, samples), cache).allNumbers();
    }

    double[] atAnchors(String column) {
        return new Slots(source.atAnchors(column, samples), cache).allNumbers();
    }

    BitSet padding(Layout layout) {
        return source.padding(layout.offsets(), samples);
    }

    /** Names the row in a slot of a column's windows. */
    String describe(Layout layout, int slot) {
        return source.describe(samples[slot / layout.steps()], layout.offsets().get(slot % layout.steps()));
    }
}
