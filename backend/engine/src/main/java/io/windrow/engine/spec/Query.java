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
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The rows that a dataset is made of: those of a snapshot that match a filter, up to a limit. */
public record Query(
        TableSnapshot table,
        @Nullable Filter where,
        @Nullable Long limit) {

    /** Reads a query and finds the snapshot that it names. */
    public static TableSnapshot resolve(SpecNode query, Snapshots snapshots) {
        return resolve(SpecRecords.read(query, TableQuery.class), query, snapshots);
    }

    /** Finds the snapshot that a query names. Nothing else in a spec can be checked without it, so a fault is thrown at once. */
    public static TableSnapshot resolve(TableQuery written, SpecNode query, Snapshots snapshots) {
        SnapshotChoice choice = choice(written, query);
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

    /** Checks a query against the snapshot that was settled for it. */
    public static Query check(TableQuery written, SpecNode query, TableSnapshot table) {
        SnapshotChoice choice = choice(written, query);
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
        return new Query(table, query.field("where").filter(written.where(), table), written.limit());
    }

    private static SnapshotChoice choice(TableQuery written, SpecNode query) {
        if (written.snapshot() != null && written.tag() != null) {
            query.field("tag").reject("is given beside query.snapshot. Keep one of them.");
        }
        Stream.of("table", "branch", "snapshot", "tag").map(query::field).forEach(SpecNode::requireSound);
        String branch = Objects.requireNonNullElse(written.branch(), SnapshotRef.MAIN_BRANCH);
        try {
            return new SnapshotChoice(TableName.parse(written.table()), branch, written.snapshot(), written.tag());
        } catch (WindrowException e) {
            throw WindrowException.field(
                    ErrorCode.INVALID_SPEC, query.field("table").pointer(), e.detail());
        }
    }

    /** The snapshot is left out, since a manifest has it among its sources. */
    public TableQuery normalForm() {
        String branch = table.source().branch();
        return new TableQuery(
                table.source().table(),
                branch.equals(SnapshotRef.MAIN_BRANCH) ? null : branch,
                null,
                null,
                where == null ? null : where.toString(),
                limit);
    }

    public ObjectNode toJson() {
        return SpecRecords.write(normalForm());
    }

    /** Equal for queries that give the same rows. */
    public String identity() {
        return Digest.of(table.identity(), toJson());
    }
}
