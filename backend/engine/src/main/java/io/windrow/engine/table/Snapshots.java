package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.catalog.AccessRules;
import io.windrow.engine.table.catalog.OverwriteOptions;
import io.windrow.engine.table.catalog.Tables;
import io.windrow.engine.table.pypaimon.Companions;
import io.windrow.engine.table.pypaimon.PypaimonLayout;
import java.io.FileNotFoundException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.paimon.Snapshot;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.tag.Tag;
import org.jspecify.annotations.Nullable;

/**
 * Opens snapshots of the warehouse's tables. A snapshot that is opened again from its {@link SnapshotRef} has exactly
 * the same rows, or else opening it fails.
 */
public final class Snapshots {
    private final Warehouse warehouse;

    public Snapshots(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    VideoLinks links() {
        return warehouse.links();
    }

    /** Opens the snapshot that a choice names at this moment, or fails with {@code NOT_FOUND}. */
    public TableSnapshot resolve(SnapshotChoice choice) {
        return resolve(choice, true);
    }

    /** The tables that pypaimon keeps beside a table of frames, given that table's options. */
    Companions companions(TableName frames, Map<String, String> options, @Nullable String tag) {
        return new Companions(warehouse.tables(), choice -> resolve(choice, false), frames, options, tag);
    }

    private TableSnapshot resolve(SnapshotChoice choice, boolean withCompanions) {
        FileStoreTable table = warehouse.tables().load(choice.table(), choice.branch());
        String tag = choice.tag();
        Snapshot snapshot;
        if (tag != null) {
            snapshot = Tables.tag(table, tag)
                    .orElseThrow(() -> missing(choice, "tag '" + choice.tag() + "'", "Choose one of its tags."));
        } else if (choice.snapshot() == null) {
            snapshot = table.latestSnapshot()
                    .orElseThrow(() -> missing(choice, "snapshot yet", "Write rows to it first."));
        } else if (table.snapshotManager().snapshotExists(choice.snapshot())) {
            snapshot = table.snapshot(choice.snapshot());
        } else {
            // An expired snapshot can still be read through a tag that points to it.
            var tagged = table.tagManager().tags().entrySet().stream()
                    .filter(entry -> entry.getKey().id() == choice.snapshot())
                    .findFirst()
                    .orElseThrow(() -> missing(
                            choice, "snapshot " + choice.snapshot(), "It may have expired; choose one that it lists."));
            snapshot = tagged.getKey();
            tag = tagged.getValue().get(0);
        }
        TableSchema schema = table.schemaManager().schema(snapshot.schemaId());
        boolean latest = choice.tag() == null && choice.snapshot() == null;
        if (latest && !describeAlike(schema, table.schema(), snapshot)) {
            // Altering columns creates no snapshot, so the latest rows are read with the table's current schema.
            schema = table.schemaManager().schema(table.schema().id());
        }
        SnapshotRef source = new SnapshotRef(
                choice.table().toString(),
                choice.branch(),
                snapshot.id(),
                uuid(snapshot),
                schema.id(),
                schema.timeMillis(),
                AccessRules.of(table).digest(),
                tag,
                withCompanions
                        ? PypaimonLayout.of(schema, companions(choice.table(), schema.options(), choice.tag()))
                        : null);
        return open(source);
    }

    private static boolean describeAlike(TableSchema a, TableSchema b, Snapshot snapshot) {
        return a.fields().equals(b.fields())
                && Objects.equals(
                        OverwriteOptions.of(a, snapshot).get(Warehouse.ROBOT_OPTION),
                        OverwriteOptions.of(b, snapshot).get(Warehouse.ROBOT_OPTION));
    }

    /**
     * Opens a snapshot that was resolved earlier. Fails with {@code SOURCE_CHANGED} if it is gone or would give other
     * rows.
     */
    public TableSnapshot open(SnapshotRef source) {
        Verified found = verify(source);
        return new TableSnapshot(source, found.snapshot(), found.table(), this, () -> verify(source));
    }

    /** The rows in a snapshot's files. A row counts once for each file that has some of its columns. */
    public long storedRows(SnapshotRef source) {
        return verify(source).snapshot().totalRecordCount();
    }

    record Verified(FileStoreTable table, Snapshot snapshot) {
        /** Paimon's record of the snapshot, without what a tag adds to it. */
        Snapshot stored() {
            return snapshot instanceof Tag tag ? tag.trimToSnapshot() : snapshot;
        }
    }

    /** Finds a snapshot that was resolved earlier. It fails as {@link #open} does. */
    Verified verify(SnapshotRef source) {
        FileStoreTable table = warehouse
                .tables()
                .find(TableName.parse(source.table()), source.branch())
                .orElseThrow(() -> changed(source, "the table or its branch was dropped or renamed"));
        // Without its tag, a snapshot can still be read until it expires.
        Optional<Snapshot> found = Optional.ofNullable(source.tag())
                .<Snapshot>flatMap(table.tagManager()::get)
                .or(() -> unexpired(table, source.snapshot()));
        if (found.isEmpty() || !uuid(found.get()).equals(source.snapshotUuid())) {
            throw changed(
                    source,
                    source.tag() == null
                            ? "it expired, or the table was rolled back or made anew"
                            : "the table was rolled back or made anew, or tag '%s' was removed or moved"
                                    .formatted(source.tag()));
        }
        if (!table.schemaManager().schemaExists(source.schemaId())
                || table.schemaManager().schema(source.schemaId()).timeMillis() != source.schemaTime()) {
            throw changed(source, "its schema " + source.schemaId() + " was rolled back");
        }
        if (!AccessRules.of(table).digest().equals(source.access())) {
            throw changed(source, "the catalog's row filters or column masks have changed");
        }
        return new Verified(table, found.get());
    }

    static Optional<Snapshot> unexpired(FileStoreTable table, long id) {
        try {
            return Optional.of(table.snapshotManager().tryGetSnapshot(id));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    /**
     * Older Paimon writers store no uuid. The name of the snapshot's manifest list contains one, so it is used instead.
     */
    static String uuid(Snapshot snapshot) {
        return snapshot.uuid() != null ? snapshot.uuid() : snapshot.deltaManifestList();
    }

    static WindrowException changed(SnapshotRef source, String reason) {
        return new WindrowException(
                ErrorCode.SOURCE_CHANGED,
                "Snapshot %d of table '%s' can no longer be read: %s. Restore the table, or pin the dataset again."
                        .formatted(source.snapshot(), source.table(), reason));
    }

    private static WindrowException missing(SnapshotChoice choice, String what, String fix) {
        return new WindrowException(
                ErrorCode.NOT_FOUND, "Table '%s' has no %s. %s".formatted(choice.table(), what, fix));
    }
}
