package io.windrow.engine.formats.episodes;

import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.Widening;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * What an array becomes in the table.
 *
 * @param column named as the array is
 * @param size that of the first picture, for a camera
 * @param depth set for a camera of distances
 */
record Feature(
        Use use,
        Column column,
        @Nullable FrameSize size,
        @Nullable Depth depth) {
    /** How an array's values are read. */
    enum Use {
        NUMBERS,
        TEXT,
        /** Pictures as arrays, which the import encodes. */
        PIXELS,
        /** Pictures as JPEG or PNG bytes, which are stored as they came. */
        ENCODED,
        /** Depth as arrays, which the import encodes without loss. */
        DEPTH
    }

    /** Judges an array by its first step. Floats are pictures if they are whole, which {@code steps} of them must be. */
    static Feature of(StepArray array, long steps, FrameReader media) throws IOException {
        if (array.element() == Element.BYTES
                || (array.element() == Element.UINT8 && array.shape().size() == 1)) {
            ByteBuffer first = array.reader().read(0);
            if (Stills.isPicture(first)) {
                byte[] file = Cells.unpadded(first);
                return camera(Use.ENCODED, array, Stills.size(file, media), media.depth(MediaSource.of(file)));
            }
        }
        FrameSize depthSize = Pixels.depthSizeOf(array);
        if (depthSize != null) {
            return camera(Use.DEPTH, array, depthSize, array.element().isFloating() ? Depth.METRES : Depth.MILLIMETRES);
        }
        FrameSize size = Pixels.sizeOf(array);
        if (size != null && Pixels.areWhole(array, steps)) {
            return camera(Use.PIXELS, array, size, null);
        }
        return values(array);
    }

    static Feature values(StepArray array) {
        return new Feature(
                array.element() == Element.BYTES ? Use.TEXT : Use.NUMBERS,
                Column.of(array.name(), array.element().type()).inArrays(array.shape()),
                null,
                null);
    }

    private static Feature camera(Use use, StepArray array, FrameSize size, @Nullable Depth depth) {
        return new Feature(
                use, Column.of(array.name(), DataTypes.BLOB()).withContent(Column.Content.IMAGE), size, depth);
    }

    /** The feature that holds this one and a later episode's. If none does this one stays, and that episode is damaged. */
    Feature with(Feature later) {
        if (use == Use.PIXELS
                && later.use == Use.NUMBERS
                && later.column.dimensions().size() == 3) {
            return later;
        }
        Column common =
                use == Use.NUMBERS && later.use == Use.NUMBERS && column.shape().equals(later.column.shape())
                        ? Widening.common(column, later.column)
                        : null;
        return common == null ? this : new Feature(use, common, null, null);
    }
}
