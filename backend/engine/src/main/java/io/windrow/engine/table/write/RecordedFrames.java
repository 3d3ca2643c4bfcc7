package io.windrow.engine.table.write;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.table.Warehouse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64Bitmap;

/**
 * Collects the episode and frame numbers that an append adds to a LeRobot table, and refuses any that the table already
 * has.
 */
public final class RecordedFrames {
    private static final List<String> KEYS = List.of("episode_index", "frame_index");

    private final List<InternalRow.FieldGetter> getters;
    private final Map<Long, Roaring64Bitmap> framesByEpisode = new HashMap<>();

    private RecordedFrames(RowType type) {
        this.getters = gettersOf(type);
    }

    /**
     * Null unless the table came from a LeRobot recording and still has {@code episode_index} and {@code frame_index}.
     */
    public static @Nullable RecordedFrames addedTo(FileStoreTable table) {
        return table.options().containsKey(Warehouse.ROBOT_OPTION)
                        && table.rowType().getFieldNames().containsAll(KEYS)
                ? new RecordedFrames(table.rowType())
                : null;
    }

    /** Takes a row that has the table's columns. */
    public void add(InternalRow row) {
        if (getters.get(0).getFieldOrNull(row) instanceof Number episode
                && getters.get(1).getFieldOrNull(row) instanceof Number frame) {
            framesByEpisode
                    .computeIfAbsent(episode.longValue(), unused -> new Roaring64Bitmap())
                    .addLong(frame.longValue());
        }
    }

    public void refuseRepeats(Warehouse warehouse, TableName name) {
        if (framesByEpisode.isEmpty()) {
            return;
        }
        TableSnapshot table = new Snapshots(warehouse).resolve(SnapshotChoice.latest(name));
        List<InternalRow.FieldGetter> stored = gettersOf(table.filterable().project(KEYS));
        try (RowCursor rows = table.scan(Scan.of(KEYS))) {
            while (rows.next()) {
                if (stored.get(0).getFieldOrNull(rows.row()) instanceof Number episode
                        && stored.get(1).getFieldOrNull(rows.row()) instanceof Number frame
                        && framesByEpisode.containsKey(episode.longValue())
                        && framesByEpisode.get(episode.longValue()).contains(frame.longValue())) {
                    throw WindrowException.field(
                            ErrorCode.INVALID_SOURCE,
                            "/source",
                            ("Table '%s' already has episode_index %s with frame_index %s. Append the recording's whole"
                                            + " folder, whose episodes are then numbered on, or give the rows a new episode_index.")
                                    .formatted(name, episode, frame));
                }
            }
        }
    }

    private static List<InternalRow.FieldGetter> gettersOf(RowType type) {
        return KEYS.stream()
                .map(type::getFieldIndex)
                .map(position -> InternalRow.createFieldGetter(type.getTypeAt(position), position))
                .toList();
    }
}
