package io.windrow.engine.table.write;

import java.util.List;
import java.util.stream.LongStream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.SnapshotCommit;
import org.apache.paimon.options.Options;
import org.apache.paimon.partition.PartitionStatistics;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.utils.SnapshotManager;
import org.jspecify.annotations.Nullable;

/**
 * Lets each Paimon commit user commit at most once, even if a stalled server wakes up after another has taken over its
 * job. Just before writing snapshot N, it looks for the user in the earlier snapshots. That check cannot race, because
 * only one writer can create snapshot N.
 */
public final class SingleCommit extends CatalogEnvironment {
    private static final long serialVersionUID = 1;

    private final long lastChecked;
    private final @Nullable String rivalPrefix;

    private SingleCommit(CatalogEnvironment plain, long lastChecked, @Nullable String rivalPrefix) {
        super(
                plain.identifier(),
                plain.uuid(),
                plain.catalogLoader(),
                plain.lockFactory(),
                plain.lockContext(),
                plain.catalogContext(),
                plain.supportsVersionManagement(),
                plain.partitionModification() != null);
        this.lastChecked = lastChecked;
        this.rivalPrefix = rivalPrefix;
    }

    /** Returns the table with the check added. The user must be known to have no commit up to {@code lastChecked}. */
    public static FileStoreTable guard(FileStoreTable table, long lastChecked) {
        return guard(table, lastChecked, null);
    }

    /** The same, but a later commit by any user whose name starts with {@code rivalPrefix} also drops this one. */
    public static FileStoreTable guard(FileStoreTable table, long lastChecked, @Nullable String rivalPrefix) {
        return FileStoreTableFactory.createWithoutFallbackBranch(
                table.fileIO(),
                table.location(),
                table.schema(),
                new Options(),
                new SingleCommit(table.catalogEnvironment(), lastChecked, rivalPrefix));
    }

    @Override
    public SnapshotCommit snapshotCommit(SnapshotManager snapshots) {
        SnapshotCommit plain = super.snapshotCommit(snapshots);
        return new SnapshotCommit() {
            @Override
            public boolean commit(String base, Snapshot next, String branch, List<PartitionStatistics> statistics)
                    throws Exception {
                return LongStream.range(lastChecked + 1, next.id())
                                .mapToObj(id -> snapshots.snapshot(id).commitUser())
                                .anyMatch(user -> user.equals(next.commitUser())
                                        || (rivalPrefix != null && user.startsWith(rivalPrefix)))
                        || plain.commit(base, next, branch, statistics);
            }

            @Override
            public void close() throws Exception {
                plain.close();
            }
        };
    }
}
