package io.windrow.engine.table.upkeep;

import io.windrow.engine.job.Progress;
import io.windrow.engine.table.write.AttemptFiles;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.utils.SnapshotManager;

/**
 * One clean-up of a table: it expires old snapshots, and removes the files that nothing else uses. It marks what is
 * used and sweeps the rest, so a dry run gives the same number as a real one.
 */
public final class Reclaiming {
    /** Another engine may be about to commit a file that no snapshot names yet. Paimon's own cleaner waits as long. */
    private static final Duration UNKNOWN_WRITER_PATIENCE = Duration.ofDays(1);

    private final FileStoreTable table;
    private final SnapshotManager snapshots;
    private final UsedFiles used;
    private final boolean dryRun;
    private final Progress progress;
    private long bytes;

    public Reclaiming(FileStoreTable table, boolean dryRun, Progress progress) {
        this.table = table;
        this.snapshots = table.snapshotManager();
        this.used = new UsedFiles(table);
        this.dryRun = dryRun;
        this.progress = progress;
    }

    /**
     * Returns the bytes that were removed, or would be.
     *
     * @param replacedBefore a snapshot expires if the next one was made before this time
     * @param endedJobs the imports whose uncommitted files can go at once
     */
    public long run(Instant replacedBefore, Collection<String> endedJobs) throws IOException {
        // Listed first, so that a file which is committed meanwhile is either unlisted or seen to be used.
        List<FileStatus> candidates = used.candidates();
        List<Snapshot> all = from(0);
        List<Snapshot> expiring = all.subList(0, countExpiring(all, replacedBefore));
        long firstKept = all.isEmpty() ? 0 : all.get(expiring.size()).id();
        Set<String> released = used.ofConsecutive(expiring);
        progress.checkCancelled();

        // Snapshots go before tags are read. A pin that tags one of them later notices that it is gone, and fails.
        for (Snapshot snapshot : expiring) {
            remove(table.fileIO().getFileStatus(snapshots.snapshotPath(snapshot.id())));
        }
        if (!dryRun && !expiring.isEmpty()) {
            snapshots.commitEarliestHint(firstKept);
        }
        List<Snapshot> kept = from(firstKept);
        Set<String> needed = used.ofConsecutive(kept);
        needed.addAll(used.ofTheRest());
        sortTagged(kept, needed, released);

        Predicate<String> isLeftover = AttemptFiles.writtenByAny(endedJobs);
        long forgotten = Instant.now().minus(UNKNOWN_WRITER_PATIENCE).toEpochMilli();
        List<FileStatus> unused = candidates.stream()
                .filter(file -> !needed.contains(file.getPath().getName()))
                .filter(file -> released.contains(file.getPath().getName())
                        || isLeftover.test(file.getPath().getName())
                        || file.getModificationTime() < forgotten)
                .toList();
        for (int done = 0; done < unused.size(); done++) {
            progress.report(done, unused.size(), "files");
            remove(unused.get(done));
        }
        return bytes;
    }

    private List<Snapshot> from(long first) {
        Long latest = snapshots.latestSnapshotId();
        Long earliest = snapshots.earliestSnapshotId();
        return latest == null || earliest == null
                ? List.of()
                : LongStream.rangeClosed(Math.max(first, earliest), latest)
                        .mapToObj(snapshots::snapshot)
                        .toList();
    }

    /** The latest snapshot stays, and so does each that a streaming reader has yet to read. */
    private int countExpiring(List<Snapshot> all, Instant replacedBefore) {
        long unread = table.consumerManager().minNextSnapshot().orElse(Long.MAX_VALUE);
        int count = 0;
        while (count + 1 < all.size()
                && all.get(count).id() < unread
                && all.get(count + 1).timeMillis() <= replacedBefore.toEpochMilli()) {
            count++;
        }
        return count;
    }

    /** Adds the files of each tag to those needed, or, for a restore's guard that has done its work, to those released. */
    private void sortTagged(List<Snapshot> kept, Set<String> needed, Set<String> released) throws IOException {
        long firstKept = kept.isEmpty() ? 0 : kept.get(0).id();
        TreeMap<Long, Snapshot> landmarks = new TreeMap<>();
        kept.stream().limit(1).forEach(first -> landmarks.put(first.id(), first));
        Map<String, Snapshot> expiredGuards = new HashMap<>();
        for (var tag : table.tagManager().tagObjects()) {
            Snapshot snapshot = tag.getLeft().trimToSnapshot();
            boolean isGuard = RestoreGuards.isGuard(tag.getRight());
            if (isGuard && snapshot.id() < firstKept) {
                expiredGuards.put(tag.getRight(), snapshot);
            } else if (isGuard || snapshot.id() < firstKept) {
                landmarks.put(snapshot.id(), snapshot);
            }
        }
        RestoreGuards.Returning returning = new RestoreGuards.Returning();
        for (Snapshot landmark : landmarks.values()) {
            Set<String> files = used.of(landmark);
            needed.addAll(files);
            returning.follow(files);
        }
        for (Map.Entry<String, Snapshot> guard : expiredGuards.entrySet()) {
            Set<String> files = used.of(guard.getValue());
            if (!returning.includesAny(files)) {
                // Only the tag's file is removed. Paimon's deleteTag would delete restored files with it.
                remove(table.fileIO().getFileStatus(table.tagManager().tagPath(guard.getKey())));
                released.addAll(files);
            } else {
                needed.addAll(files);
            }
        }
    }

    private void remove(FileStatus file) throws IOException {
        if (dryRun || table.fileIO().delete(file.getPath(), false)) {
            bytes += file.getLen();
        }
    }
}
