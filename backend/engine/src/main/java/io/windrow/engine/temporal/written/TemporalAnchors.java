package io.windrow.engine.temporal.written;

import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.OneOrMany;
import io.windrow.engine.spec.Range;
import io.windrow.engine.spec.TableQuery;
import io.windrow.engine.value.EpochUnit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A spec's {@code anchors}. Fingerprints depend on the order of the components. */
@Doc("One of times, schedule and table.")
public record TemporalAnchors(
        @Nullable List<JsonNode> times,

        @Nullable @OneOrMany(published = OneOrMany.Form.MANY)
        List<AnchorSchedule> schedule,

        @Nullable String table,
        @Nullable String branch,
        @Nullable @Range(min = 1, published = false) Long snapshot,
        @Nullable String tag,
        @Nullable String where,
        @Nullable List<String> carry,
        @Nullable String entity,
        @Nullable String split,
        @Nullable String time,

        @Doc(name = "EpochUnit", value = "What an integer time counts since 1970.") @Nullable
        EpochUnit timeUnit) {

    public record AnchorSchedule(
            @Doc("An ISO 8601 time, or seconds since 1970") JsonNode start,
            @Doc("An ISO 8601 time, or seconds since 1970") JsonNode end,
            @Doc("An ISO 8601 duration") String every) {}

    /** The rows that are the anchors. Only anchors with a {@code table} have them. */
    public TableQuery query() {
        return new TableQuery(Objects.requireNonNull(table), branch, snapshot, tag, where, null);
    }

    /** For anchors with a {@code table}. It takes the normal form of their query, and leaves out the default unit. */
    public TemporalAnchors normalForm(TableQuery query) {
        return new TemporalAnchors(
                null,
                null,
                query.table(),
                query.branch(),
                null,
                null,
                query.where(),
                carry,
                entity,
                split,
                time,
                timeUnit == EpochUnit.S ? null : timeUnit);
    }
}
