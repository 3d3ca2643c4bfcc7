package io.windrow.engine.browse;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.media.PixelSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A camera's frames as JPEG files, for people to look at. */
public final class RowPictures {
    private final ColumnCache cache;
    private final FrameReader frames;

    /** A JPEG file, or why there is none. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Picture(byte[] jpeg, @Nullable String fault) {
        static Picture missing(String fault) {
            return new Picture(new byte[0], fault);
        }
    }

    public RowPictures(ColumnCache cache, FrameReader frames) {
        this.cache = cache;
        this.frames = frames;
    }

    /** The pictures of some rows of one column, shrunk to a height if they are taller. */
    public List<Picture> of(BatchSource column, RowRange range, int height) {
        OutputColumn.Stored stored = range.plan(column);
        if (!stored.read().column().isCamera()) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "Column '%s' is no camera. Choose one of the version's cameras.".formatted(stored.name()));
        }
        OutputColumn.Stored shrunk = new OutputColumn.Stored(
                stored.name(),
                stored.reads().stream().map(read -> shrunk(read, height)).toList(),
                stored.steps(),
                stored.rowIds(),
                stored.readOfSlot());
        return new Slots(shrunk, cache)
                .inspect(frames, (rgb, size) -> new Picture(Pictures.jpeg(rgb, size), null), Picture::missing).stream()
                        .map(picture -> picture.orElseGet(() -> Picture.missing("This row has no frame.")))
                        .toList();
    }

    private static ColumnRead shrunk(ColumnRead read, int height) {
        FrameSize size = read.frameSize();
        if (size.height() <= height) {
            return read;
        }
        FrameSize small = shrunk(size, height);
        return new ColumnRead(
                read.table(),
                read.column(),
                null,
                null,
                new PixelSettings(read.pixels().crop(), small, read.depth()),
                small,
                List.of());
    }

    static FrameSize shrunk(FrameSize size, int height) {
        return size.height() <= height
                ? size
                : new FrameSize(height, Math.max(1, Math.round((float) size.width() * height / size.height())));
    }
}
