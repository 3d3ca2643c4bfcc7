package io.windrow.engine.table;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.catalog.Tables;
import io.windrow.engine.table.upkeep.Reclaiming;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.table.FileStoreTable;

/**
 * Measures the space that tables take, and frees it. It also sees a table that a killed import created and never
 * committed to. Callers must first check that nothing needs what they remove.
 */
public final class TableUpkeep {
    private final Tables tables;

    public TableUpkeep(Warehouse warehouse) {
        this.tables = warehouse.tables();
    }

    /** The size of all files in the table's folder. Empty if it is gone or is no data table. */
    public OptionalLong bytes(TableName name) {
        try {
            FileStoreTable table = tables.existingOrUnborn(name);
            return table == null
                    ? OptionalLong.empty()
                    : OptionalLong.of(Stream.of(table.fileIO().listFiles(table.location(), true))
                            .mapToLong(FileStatus::getLen)
                            .sum());
        } catch (FileNotFoundException e) {
            return OptionalLong.empty();
        } catch (IOException e) {
            throw WindrowException.from(e, "measuring table '%s'".formatted(name));
        }
    }

    /** Fails with {@code NOT_FOUND} unless the table exists. */
    public void require(TableName name) {
        var unused = load(name);
    }

    /** The names of the tags of all branches. */
    public List<String> tags(TableName name) {
        FileStoreTable table = load(name);
        return Stream.concat(Stream.of(SnapshotRef.MAIN_BRANCH), table.branchManager().branches().stream())
                .flatMap(branch -> table.tagManager().copyWithBranch(branch).allTagNames().stream())
                .toList();
    }

    /** Removes the table and its files. */
    public void drop(TableName name) {
        try {
            tables.catalog().dropTable(Identifier.create(name.database(), name.name()), true);
        } catch (Exception e) {
            throw WindrowException.from(e, "deleting table '%s'".formatted(name));
        }
    }

    /**
     * Expires the snapshots that were replaced before a time, and removes the files that only they or a dead import
     * left. The latest snapshot and every tag keep theirs. No import or restore of the table may run meanwhile.
     *
     * @param endedJobs the ids of the table's imports that can no longer commit
     * @return the bytes that were removed, or in a dry run would be
     */
    public long reclaim(
            TableName name, Instant replacedBefore, Collection<String> endedJobs, boolean dryRun, Progress progress) {
        try {
            return new Reclaiming(load(name), dryRun, progress).run(replacedBefore, endedJobs);
        } catch (IOException | RuntimeException e) {
            throw WindrowException.from(e, "reclaiming space in table '%s'".formatted(name));
        }
    }

    private FileStoreTable load(TableName name) {
        FileStoreTable table = tables.existingOrUnborn(name);
        return table != null ? table : tables.load(name, SnapshotRef.MAIN_BRANCH);
    }
}
