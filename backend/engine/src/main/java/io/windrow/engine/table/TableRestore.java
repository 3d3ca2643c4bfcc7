package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.catalog.OverwriteOptions;
import io.windrow.engine.table.read.ScanSplits;
import io.windrow.engine.table.schema.VideoColumns;
import io.windrow.engine.table.storage.DurableFiles;
import io.windrow.engine.table.upkeep.RestoreGuards;
import io.windrow.engine.table.write.SingleCommit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.paimon.Snapshot;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.TableCommitImpl;
import org.apache.paimon.tag.Tag;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Commits the files of an earlier snapshot as a new one. Nothing is copied, and no snapshot or tag is removed. */
public final class TableRestore {
    private static final String OWN_OPTIONS = "windrow.";
    private static final int MOST_TRIES = 10;

    private final Warehouse warehouse;

    /**
     * A restore, as it is asked for.
     *
     * @param expectedLatest if given, the restore is refused once the table has a later import than this snapshot
     */
    public record Request(
            TableName table,
            long snapshot,
            @Nullable Long expectedLatest,
            @Nullable String author) {}

    public TableRestore(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Refuses what {@link #run} would refuse now. */
    public void check(Request request) {
        var unused = target(request);
        requireUnchanged(warehouse.tables().load(request.table(), SnapshotRef.MAIN_BRANCH), request);
    }

    /** A job that has already committed gets the same result again. */
    public WriteResult run(Request request, String jobId) {
        TableName name = request.table();
        try {
            for (int tries = 0; tries < MOST_TRIES; tries++) {
                FileStoreTable table = OverwriteOptions.settled(
                        warehouse.tables(), name, warehouse.tables().load(name, SnapshotRef.MAIN_BRANCH));
                long latest = Objects.requireNonNullElse(table.snapshotManager().latestSnapshotId(), 0L);
                Optional<WriteResult> done = WriteTarget.committedBy(table, jobId);
                if (done.isPresent()) {
                    RestoreGuards.put(table, table.snapshot(done.get().snapshot()));
                    WriteTarget.adoptOptions(warehouse, name, jobId);
                    return done.get();
                }
                commit(table, latest, request, jobId);
            }
        } catch (Exception e) {
            throw WindrowException.from(e, "restoring snapshot %d of table '%s'".formatted(request.snapshot(), name));
        }
        throw new WindrowException(
                ErrorCode.BUSY,
                "Another engine keeps writing to table '%s'. Pause it, and restore again.".formatted(name));
    }

    /** Commits nothing if another writer commits first. */
    private void commit(FileStoreTable table, long latest, Request request, String jobId) throws Exception {
        requireUnchanged(table, request);
        SnapshotRef source = target(request);
        Snapshots snapshots = new Snapshots(warehouse);
        Snapshot earlier = snapshots.verify(source).stored();
        RestoreGuards.put(table, earlier);
        TableSnapshot restored = snapshots.open(source);
        restored.requireFiles();
        TableSchema cameras = VideoColumns.asIn(table, table.schemaManager().schema(earlier.schemaId()));
        if (cameras != null) {
            // The next round finds the table with this schema, and commits the rows.
            VideoColumns.commit(table, request.table(), cameras);
            DurableFiles.forceSchema(DurableFiles.of(table));
            return;
        }

        long rows = ScanSplits.rowCount(restored.plan(FileStoreTable::newReadBuilder));
        CommitNote note = new CommitNote(
                jobId, CommitNote.Action.RESTORE, null, request.author(), rows, 0, List.of(), request.snapshot());
        // Paimon copies the schema id and the properties of the snapshot that it is given, so those are replaced.
        ObjectNode json = (ObjectNode) JsonMapper.shared().readTree(earlier.toJson());
        ObjectNode properties = json.put("schemaId", table.schema().id()).putObject("properties");
        note.asProperties().forEach(properties::put);
        properties.put(OverwriteOptions.PROPERTY, JsonMapper.shared().writeValueAsString(optionsOf(earlier, table)));

        FileStoreTable writable = DurableFiles.of(table.copy(Map.of("write-only", "true")));
        try (TableCommitImpl committer =
                SingleCommit.guard(writable, latest).newCommit(WriteTarget.commitUser(jobId))) {
            var unused = committer.rollbackToAsLatest(Tag.fromJson(json.toString()));
        }
    }

    private SnapshotRef target(Request request) {
        return new Snapshots(warehouse)
                .resolve(new SnapshotChoice(request.table(), SnapshotRef.MAIN_BRANCH, request.snapshot(), null))
                .source();
    }

    /** Windrow's options, such as the frame rate, as they were at a snapshot. Those added since are null. */
    private static Map<String, @Nullable String> optionsOf(Snapshot earlier, FileStoreTable table) {
        Map<String, @Nullable String> options = new HashMap<>();
        table.options().keySet().forEach(key -> options.put(key, null));
        options.putAll(OverwriteOptions.of(table.schemaManager().schema(earlier.schemaId()), earlier));
        options.keySet().removeIf(key -> !key.startsWith(OWN_OPTIONS));
        return options;
    }

    /** A snapshot that only adds an index, as the last step of an import does, changes no row. */
    private static void requireUnchanged(FileStoreTable table, Request request) {
        if (request.expectedLatest() == null) {
            return;
        }
        for (long id = Objects.requireNonNullElse(table.snapshotManager().latestSnapshotId(), 0L);
                id > request.expectedLatest();
                id--) {
            if (Snapshots.unexpired(table, id)
                    .filter(later -> later.commitUser().startsWith(TableWriter.INDEX_USER_PREFIX))
                    .isEmpty()) {
                throw new WindrowException(
                        ErrorCode.STALE,
                        "Table '%s' has changed: snapshot %d came after snapshot %d. Look at its history again, since a restore would undo that too."
                                .formatted(request.table(), id, request.expectedLatest()));
            }
        }
    }
}
