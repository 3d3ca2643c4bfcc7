package io.windrow.engine.table;

import io.windrow.engine.error.WindrowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.paimon.Snapshot;
import tools.jackson.databind.json.JsonMapper;

/**
 * Finds the file and row group that each row came from. That is the imported file if the import recorded it in its
 * commit, and otherwise Paimon's own data file.
 */
public final class Origins {
    static final String PROPERTY = "windrow.origins";

    private Origins() {}

    /**
     * A source file, with the number of rows in each of its row groups. An import's commit stores a list of these as
     * JSON.
     */
    public record ImportedFile(String path, List<Long> rowGroups) {}

    /** A run of consecutive row ids that came from one row group of one file. */
    public record Stretch(long firstRowId, long rows, String file, int rowGroup) {}

    /** The snapshot's stretches in row-id order. Each file's row groups are numbered from 0. */
    public static List<Stretch> of(TableSnapshot snapshot) {
        NavigableMap<Long, Stretch> imported = imported(snapshot);
        TreeMap<Long, Stretch> live = new TreeMap<>();
        for (TableFiles.TableFile file : new TableFiles(snapshot, List.of()).list(null, 0, "", Integer.MAX_VALUE)) {
            long first = Objects.requireNonNullElse(file.firstRowId(), 0L);
            for (int group = 0; group < file.rowGroups().size(); group++) {
                long end = first + file.rowGroups().get(group).rows();
                addLive(new Stretch(first, end - first, file.name(), group), imported, live);
                first = end;
            }
            if (file.rowGroups().isEmpty() && !file.name().matches(".*\\.(blob|video)")) {
                addLive(new Stretch(first, file.rows(), file.name(), 0), imported, live);
            }
        }
        return List.copyOf(live.values());
    }

    private static void addLive(Stretch stored, NavigableMap<Long, Stretch> imported, Map<Long, Stretch> live) {
        long end = stored.firstRowId() + stored.rows();
        for (long row = stored.firstRowId(); row < end; ) {
            Map.Entry<Long, Stretch> before = imported.floorEntry(row);
            Stretch found =
                    before != null && row < before.getKey() + before.getValue().rows()
                            ? before.getValue()
                            : new Stretch(
                                    row,
                                    Math.min(end, Objects.requireNonNullElse(imported.higherKey(row), end)) - row,
                                    stored.file(),
                                    stored.rowGroup());
            live.putIfAbsent(found.firstRowId(), found);
            row = found.firstRowId() + found.rows();
        }
    }

    private static NavigableMap<Long, Stretch> imported(TableSnapshot snapshot) {
        List<Snapshot> commits = new ArrayList<>();
        try {
            snapshot.table().snapshotManager().snapshots().forEachRemaining(commits::add);
        } catch (IOException e) {
            throw WindrowException.from(
                    e,
                    "reading the history of table '%s'"
                            .formatted(snapshot.source().table()));
        }
        TreeMap<Long, Stretch> stretches = new TreeMap<>();
        for (Snapshot commit : commits) {
            String stored =
                    commit.properties() == null ? null : commit.properties().get(PROPERTY);
            if (stored != null && commit.id() <= snapshot.source().snapshot() && commit.nextRowId() != null) {
                long first =
                        commit.nextRowId() - Long.parseLong(commit.properties().get(WriteTarget.ROWS_PROPERTY));
                for (ImportedFile file : JsonMapper.shared().readValue(stored, ImportedFile[].class)) {
                    for (int group = 0;
                            group < file.rowGroups().size();
                            first += file.rowGroups().get(group++)) {
                        stretches.put(first, new Stretch(first, file.rowGroups().get(group), file.path(), group));
                    }
                }
            }
        }
        return stretches;
    }
}
