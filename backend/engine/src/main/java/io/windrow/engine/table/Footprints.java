package io.windrow.engine.table;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.paimon.Snapshot;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.table.FileStoreTable;

/** Measures how many bytes of a table's data files each of its tags keeps from being deleted. */
public final class Footprints {
    private final Warehouse warehouse;

    /**
     * The sizes of a table's data files.
     *
     * @param bytes the size of the latest snapshot's files
     * @param retainedBytes the size of the files that remain only because of tags
     */
    public record OfTable(long bytes, long retainedBytes, Map<String, OfTag> tags) {}

    /**
     * The sizes of the data files in one tag's snapshot.
     *
     * @param retainedBytes the part that is no longer in the latest snapshot
     * @param exclusiveBytes the part of the retained bytes that no other tag holds, so deleting this tag frees it
     * @param expired whether the snapshot has left the table's history, so that only tags keep it
     */
    public record OfTag(long snapshot, long bytes, long retainedBytes, long exclusiveBytes, boolean expired) {}

    public Footprints(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Empty if the table is gone. */
    public Optional<OfTable> of(TableName name, String branch) {
        return warehouse.tables().find(name, branch).map(Footprints::measure);
    }

    private static OfTable measure(FileStoreTable table) {
        Map<String, Long> latest =
                table.latestSnapshot().map(snapshot -> files(table, snapshot)).orElse(Map.of());
        Map<String, Long> retained = new HashMap<>();
        Map<String, String> onlyHolder = new HashMap<>();
        Map<String, OfTag> tags = new HashMap<>();
        table.tagManager().tags().forEach((snapshot, names) -> {
            Map<String, Long> own = files(table, snapshot);
            long bytes = sum(own);
            own.keySet().removeIf(latest::containsKey);
            retained.putAll(own);
            boolean expired = !table.snapshotManager().snapshotExists(snapshot.id());
            for (String name : names) {
                own.keySet().forEach(file -> onlyHolder.merge(file, name, (first, second) -> ""));
                tags.put(name, new OfTag(snapshot.id(), bytes, sum(own), 0, expired));
            }
        });
        Map<String, Long> exclusive = onlyHolder.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getValue, file -> retained.getOrDefault(file.getKey(), 0L), Long::sum));
        tags.replaceAll((name, tag) -> new OfTag(
                tag.snapshot(), tag.bytes(), tag.retainedBytes(), exclusive.getOrDefault(name, 0L), tag.expired()));
        return new OfTable(sum(latest), sum(retained), tags);
    }

    private static Map<String, Long> files(FileStoreTable table, Snapshot snapshot) {
        Map<String, Long> sizes = new HashMap<>();
        for (ManifestEntry entry : table.store()
                .newScan()
                .withSnapshot(snapshot)
                .dropStats()
                .plan()
                .files()) {
            sizes.put(entry.fileName(), entry.file().fileSize());
        }
        return sizes;
    }

    private static long sum(Map<String, Long> sizes) {
        return sizes.values().stream().mapToLong(Long::longValue).sum();
    }
}
