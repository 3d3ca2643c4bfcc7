package io.windrow.engine.temporal.written;

import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.Range;
import io.windrow.engine.spec.TableQuery;
import io.windrow.engine.value.EpochUnit;
import org.jspecify.annotations.Nullable;

/** One of the tables that a spec declares. Fingerprints depend on the order of the components. */
public record TemporalTable(
        String table,
        @Nullable String branch,
        @Nullable @Range(min = 1, published = false) Long snapshot,
        @Nullable String tag,
        @Nullable String where,
        @Nullable String endTime,
        @Nullable String primaryKey,
        @Nullable String time,

        @Doc(name = "EpochUnit", value = "What an integer time counts since 1970.") @Nullable
        EpochUnit timeUnit) {
    public TableQuery query() {
        return new TableQuery(table, branch, snapshot, tag, where, null);
    }

    /** Takes the normal form of its query, and leaves out the default unit. */
    public TemporalTable normalForm(TableQuery query) {
        return new TemporalTable(
                query.table(),
                query.branch(),
                null,
                null,
                query.where(),
                endTime,
                primaryKey,
                time,
                timeUnit == EpochUnit.S ? null : timeUnit);
    }
}
