package io.windrow.engine.windows;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.InlinePictures;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the frame sizes of a camera's rows from the videos' headers, and checks that the rows in the version fit the crop and resize. */
final class FrameSurvey {
    private static final int ENTRY_BYTES = 2 * Integer.BYTES + Long.BYTES;
    private static final FrameSize UNREADABLE = new FrameSize(-1, -1);

    private final CheckedSpec spec;
    private final CuratedGroups groups;
    private final CacheFolder cache;
    private final FrameReader frames;

    FrameSurvey(CheckedSpec spec, CuratedGroups groups, CacheFolder cache, FrameReader frames) {
        this.spec = spec;
        this.groups = groups;
        this.cache = cache;
        this.frames = frames;
    }

    /** The size of the camera's frames before any crop or resize. With a resize the sizes may differ, and this is the first frame's. */
    FrameSize sourceSize(ColumnRead camera, Progress progress) {
        String name = camera.column().name();
        PixelSettings pixels = camera.pixels();
        FrameSize first = null;
        for (Map.Entry<FrameSize, Long> found : keptSizes(name, progress).entrySet()) {
            FrameSize size = found.getKey();
            first = Objects.requireNonNullElse(first, size);
            String fault = null;
            if (size.equals(UNREADABLE)) {
                throw unreadable(name, found.getValue());
            } else if (pixels.crop() != null && !pixels.crop().fits(size)) {
                fault = "which images.%s.crop does not fit in. Choose a smaller crop.".formatted(name);
            } else if (pixels.resize() == null && !size.equals(first)) {
                fault = "and others of %s. Set images.%s.resize to give them one size.".formatted(first, name);
            }
            if (fault != null) {
                throw WindrowException.field(
                        ErrorCode.INVALID_DATA,
                        "/spec/images/" + name.replace("~", "~0").replace("/", "~1"),
                        "Camera '%s' has frames of %s pixels, as at %s, %s"
                                .formatted(name, size, describe(found.getValue()), fault));
            }
        }
        return Objects.requireNonNullElse(first, ColumnRead.NO_FRAMES);
    }

    /** Each frame size in the version, with one row that has it. The version's rows are visited only if the query has several sizes. */
    private Map<FrameSize, Long> keptSizes(String camera, Progress progress) {
        Optional<FrameSize> known = spec.query().table().knownPictures(camera).map(TableSnapshot.KnownPictures::size);
        if (known.isPresent() && groups.groups() > 0) {
            return Map.of(known.get(), groups.rowId(0, 0));
        }
        ByteBuffer stored =
                cache.get("size-runs-" + Digest.of(spec.query().identity(), camera), () -> scan(camera, progress));
        TreeMap<Long, FrameSize> runs = new TreeMap<>();
        Map<FrameSize, Long> sizes = new LinkedHashMap<>();
        for (int at = 0; at < stored.limit(); at += ENTRY_BYTES) {
            FrameSize size = new FrameSize(stored.getInt(at), stored.getInt(at + Integer.BYTES));
            runs.put(stored.getLong(at + 2 * Integer.BYTES), size);
            sizes.putIfAbsent(size, runs.lastKey());
        }
        sizes.remove(ColumnRead.NO_FRAMES);
        if (sizes.size() > 1 || sizes.containsKey(UNREADABLE)) {
            sizes.clear();
            for (int group = 0; group < groups.groups(); group++) {
                for (long position = 0; position < groups.length(group); position++) {
                    long rowId = groups.rowId(group, position);
                    sizes.putIfAbsent(
                            Objects.requireNonNull(runs.floorEntry(rowId)).getValue(), rowId);
                }
            }
            sizes.remove(ColumnRead.NO_FRAMES);
        }
        return sizes;
    }

    /** Each row at which the size changes, with the new size. */
    private ByteBuffer scan(String camera, Progress progress) {
        Map<Long, FrameSize> runs = new LinkedHashMap<>();
        FrameSize current = null;
        String unreadableVideo = null;
        try (RowCursor cursor = spec.query()
                .table()
                .scan(groups.index().rowsOf(spec.query(), List.of(camera)))
                .reportingTo(progress)) {
            while (cursor.next()) {
                FrameRef frame = frame(cursor, camera);
                FrameSize size = frame == null ? ColumnRead.NO_FRAMES : UNREADABLE;
                // Probing a broken video again for each of its rows would take long.
                if (frame != null && (frame.isStill() || !frame.source().key().equals(unreadableVideo))) {
                    size = size(frame);
                    unreadableVideo = size.equals(UNREADABLE) && frame.ordinal() == 0
                            ? frame.source().key()
                            : null;
                }
                if (!size.equals(current)) {
                    runs.put(cursor.rowId(), size);
                    current = size;
                }
            }
        }
        ByteBuffer bytes = ByteBuffer.allocate(runs.size() * ENTRY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        runs.forEach((rowId, size) ->
                bytes.putInt(size.height()).putInt(size.width()).putLong(rowId));
        return bytes.flip();
    }

    private @Nullable FrameRef frame(RowCursor cursor, String camera) {
        TableSnapshot table = spec.query().table();
        return InlinePictures.pictureIn(cursor.row(), table.column(camera).type(), table.blobs());
    }

    private FrameSize size(FrameRef frame) {
        try {
            return frames.size(frame);
        } catch (WindrowException e) {
            if (e.code() != ErrorCode.INVALID_MEDIA) {
                throw e;
            }
            return UNREADABLE;
        }
    }

    private WindrowException unreadable(String camera, long rowId) {
        String cause = "";
        try (RowCursor cursor =
                spec.query().table().scan(Scan.of(List.of(camera)).rowIds(rowId, rowId))) {
            if (cursor.next()) {
                frames.size(Objects.requireNonNull(frame(cursor, camera)));
            }
        } catch (WindrowException e) {
            cause = e.detail();
        }
        return new WindrowException(
                ErrorCode.INVALID_MEDIA,
                "Camera '%s' cannot be read at %s. %s Or exclude the group.".formatted(camera, describe(rowId), cause));
    }

    private String describe(long rowId) {
        return RowNames.describe(spec.query().table(), rowId, spec.keys());
    }
}
