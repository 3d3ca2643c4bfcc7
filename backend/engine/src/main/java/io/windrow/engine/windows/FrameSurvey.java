package io.windrow.engine.windows;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the frame sizes in a camera's rows, from headers alone, and holds them against the pixel settings. */
final class FrameSurvey {
    private static final int ENTRY_BYTES = 2 * Integer.BYTES + Long.BYTES;

    private final WindowsSpec spec;
    private final GroupIndex index;
    private final CacheFolder cache;
    private final FrameReader frames;

    FrameSurvey(WindowsSpec spec, GroupIndex index, CacheFolder cache, FrameReader frames) {
        this.spec = spec;
        this.index = index;
        this.cache = cache;
        this.frames = frames;
    }

    /** The size of the camera's frames before the pixel settings, or of its first when a resize lets them differ. */
    FrameSize sourceSize(ColumnRead camera, Progress progress) {
        String name = camera.column().name();
        ByteBuffer sizes = cache.get("sizes-" + Digest.of(spec.query().identity(), name), () -> scan(name, progress));
        PixelSettings pixels = camera.pixels();
        FrameSize first = sizes.limit() == 0 ? ColumnRead.NO_FRAMES : sizeAt(sizes, 0);
        for (int at = 0; at < sizes.limit(); at += ENTRY_BYTES) {
            FrameSize size = sizeAt(sizes, at);
            String fault = null;
            if (pixels.crop() != null && !pixels.crop().fits(size)) {
                fault = "which images.%s.crop does not fit in. Choose a smaller crop.".formatted(name);
            } else if (pixels.resize() == null && !size.equals(first)) {
                fault = "and others of %s. Set images.%s.resize to give them one size.".formatted(first, name);
            }
            if (fault != null) {
                throw WindrowException.field(
                        ErrorCode.INVALID_DATA,
                        "/spec/images/" + name.replace("~", "~0").replace("/", "~1"),
                        "Camera '%s' has frames of %s pixels, as at %s, %s"
                                .formatted(name, size, describe(sizes.getLong(at + 2 * Integer.BYTES)), fault));
            }
        }
        return first;
    }

    private static FrameSize sizeAt(ByteBuffer sizes, int at) {
        return new FrameSize(sizes.getInt(at), sizes.getInt(at + Integer.BYTES));
    }

    /** Each distinct size, with the first row that has it. */
    private ByteBuffer scan(String camera, Progress progress) {
        TableSnapshot table = spec.query().table();
        Map<FrameSize, Long> firstRows = new LinkedHashMap<>();
        try (RowCursor cursor =
                table.scan(index.rowsOf(spec.query(), List.of(camera))).reportingTo(progress)) {
            while (cursor.next()) {
                if (!cursor.row().isNullAt(0)) {
                    firstRows.putIfAbsent(
                            size(camera, table.blobs().frame(cursor.row().getBlob(0)), cursor.rowId()), cursor.rowId());
                }
            }
        }
        ByteBuffer sizes = ByteBuffer.allocate(firstRows.size() * ENTRY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        firstRows.forEach((size, rowId) ->
                sizes.putInt(size.height()).putInt(size.width()).putLong(rowId));
        return sizes.flip();
    }

    private FrameSize size(String camera, FrameRef frame, long rowId) {
        try {
            return frames.size(frame);
        } catch (WindrowException e) {
            if (e.code() != ErrorCode.INVALID_MEDIA) {
                throw e;
            }
            throw new WindrowException(
                    e.code(), "Camera '%s' cannot be read at %s. %s".formatted(camera, describe(rowId), e.detail()), e);
        }
    }

    private String describe(long rowId) {
        return RowNames.describe(spec.query().table(), rowId, spec.keys());
    }
}
