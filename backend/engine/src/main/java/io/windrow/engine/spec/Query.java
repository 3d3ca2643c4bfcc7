package io.windrow.engine.spec;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.ValueWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The rows that a dataset is made of: those of a snapshot that match a filter, up to a limit. */
public record Query(
        TableSnapshot table,
        @Nullable Filter where,
        @Nullable Long limit) {
    private static final List<String> FIELDS = List.of("table", "branch", "snapshot", "tag", "where", "limit");

    /**
     * Finds the snapshot that a query names. Nothing else in a spec can be checked without it, so a
     * fault here is thrown at once.
     */
    public static TableSnapshot resolve(SpecNode query, Snapshots snapshots) {
        SnapshotChoice choice = choice(query);
        try {
            return snapshots.resolve(choice);
        } catch (WindrowException e) {
            if (e.code() != ErrorCode.NOT_FOUND) {
                throw e;
            }
            String field = choice.tag() != null ? "tag" : choice.snapshot() != null ? "snapshot" : "table";
            throw WindrowException.field(
                    ErrorCode.INVALID_SPEC, query.field(field).pointer(), e.detail());
        }
    }

    /** Reads a query whose snapshot is settled. */
    public static Query read(SpecNode query, TableSnapshot table) {
        SnapshotChoice choice = choice(query.apart());
        SnapshotRef source = table.source();
        if (!choice.table().toString().equals(source.table())
                || !choice.branch().equals(source.branch())
                || (choice.snapshot() != null && choice.snapshot() != source.snapshot())) {
            query.reject(
                    "names other data than snapshot %d of table '%s', branch '%s', which a derived version must read. Make a dataset instead."
                            .formatted(source.snapshot(), source.table(), source.branch()));
        }
        if (!table.hasRowIds()) {
            query.field("table")
                    .reject(("is '%s', which has no row ids (row-tracking.enabled and data-evolution.enabled). Import"
                                    + " from it, with source table://%s, and use the new table.")
                            .formatted(source.table(), source.table()));
        }
        return new Query(
                table, query.field("where").filter(table), query.field("limit").optionalInteger(0, Long.MAX_VALUE));
    }

    private static SnapshotChoice choice(SpecNode query) {
        query.allowOnly(FIELDS);
        String name = query.field("table").text();
        Long snapshot = query.field("snapshot").optionalInteger(1, Long.MAX_VALUE);
        String tag = query.field("tag").isPresent() ? query.field("tag").text() : null;
        if (snapshot != null && tag != null) {
            query.field("tag").reject("is given beside query.snapshot. Keep one of them.");
        }
        String branch = query.field("branch").textOr(SnapshotRef.MAIN_BRANCH);
        query.check();
        try {
            return new SnapshotChoice(TableName.parse(Objects.requireNonNull(name)), branch, snapshot, tag);
        } catch (WindrowException e) {
            throw WindrowException.field(
                    ErrorCode.INVALID_SPEC, query.field("table").pointer(), e.detail());
        }
    }

    /** The normal form. The snapshot is left out: a manifest has it among its sources. */
    public ObjectNode toJson() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("table", table.source().table());
        if (!table.source().branch().equals(SnapshotRef.MAIN_BRANCH)) {
            json.put("branch", table.source().branch());
        }
        if (where != null) {
            json.put("where", where.toString());
        }
        if (limit != null) {
            json.set("limit", ValueWriter.integer(limit));
        }
        return json;
    }

    /** Equal for queries that give the same rows. */
    public String identity() {
        return Digest.of(table.source().identity(), toJson());
    }
}
