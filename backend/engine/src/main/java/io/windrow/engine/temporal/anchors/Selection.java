package io.windrow.engine.temporal.anchors;

import io.windrow.engine.temporal.tables.IndexedTables;
import io.windrow.engine.temporal.tables.RowSet;
import io.windrow.engine.temporal.tables.TableSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a spec that decide which samples exist.
 *
 * @param availableFrom a column of the entity table; an entity has samples only after that time
 * @param require row sets that must not be empty
 * @param lookingAhead the row sets of labels and of {@code require} whose windows end after the anchor time
 * @param dataEnd the time up to which the data is complete, if the spec gives it
 * @param split the only split to keep, or null for all
 */
public record Selection(
        TableSpec entity,
        TableSpec.@Nullable Cell availableFrom,
        AnchorSource anchors,
        List<RowSet> require,
        List<RowSet> lookingAhead,
        @Nullable Long dataEnd,
        List<TimeSplit> splits,
        @Nullable String split) {
    /** Whether the entity's row exists and is available at the time. */
    boolean isEligible(IndexedTables data, int row, long time) {
        if (data.index(entity).time(row) > time) {
            return false;
        }
        Object from = availableFrom == null ? null : availableFrom.at(data, row, time);
        return availableFrom == null || (from != null && availableFrom.timeOf(from, data) < time);
    }

    /** Whether samples have a {@code split} column. */
    public boolean hasSplits() {
        return !splits.isEmpty() || (anchors instanceof AnchorSource.Rows rows && rows.split() != null);
    }
}
