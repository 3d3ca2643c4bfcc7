package io.windrow.engine.browse;

import io.windrow.engine.batch.Depths;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.value.Wording;
import java.util.List;
import java.util.Optional;

/** The pictures in a table's own rows, before any dataset is defined on it. */
public final class TablePictures {
    private final Snapshots snapshots;
    private final FrameReader frames;

    public TablePictures(Warehouse warehouse, FrameReader frames) {
        this.snapshots = new Snapshots(warehouse);
        this.frames = frames;
    }

    /** One row's picture as a JPEG of at most some height. Empty if the row is absent or has none. */
    public Optional<byte[]> jpeg(SnapshotChoice choice, String column, long rowId, int height) {
        TableSnapshot table = snapshots.resolve(choice);
        table.requireColumn(column, "/column");
        if (!table.column(column).isCamera() || !table.hasRowIds()) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "Column '%s' is no camera of a table with row ids. Choose one that holds video or images."
                            .formatted(Wording.brief(column)));
        }
        try (RowCursor rows = table.scan(Scan.of(List.of(column)).rowIds(rowId, rowId))) {
            if (!rows.next() || rows.rowId() != rowId || rows.row().isNullAt(0)) {
                return Optional.empty();
            }
            FrameRef frame = table.blobs().frame(rows.row().getBlob(0));
            PixelSettings pixels = new PixelSettings(
                            null,
                            RowPictures.shrunk(frames.size(frame), height),
                            Depths.of(table, column, frame, frames))
                    .inColours();
            return Optional.of(frames.inspect(List.of(new FrameRequest(frame, pixels)), Pictures::jpeg)
                    .get(0));
        }
    }
}
