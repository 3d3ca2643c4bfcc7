package io.windrow.engine.search;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.Thumbnails;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;

/** A column as vectors: its numbers, or a small picture of each frame. */
final class SearchColumn {
    private static final int SIGNATURE_SIDE = 6;
    private static final int MAX_DIMENSIONS = 16_384;
    private static final int FRAMES_AT_ONCE = 4096;
    private static final int ROWS_TO_FIND_LENGTH = 4096;

    private final BatchSource rows;
    private final Column column;
    private final ColumnCache cache;
    private final FrameReader frames;
    private final int dimensions;

    SearchColumn(Searchable version, String name, ColumnCache cache, FrameReader frames) {
        this.rows = version.rows(List.of(name));
        this.column = OutputColumn.stored(rows.plan(0, 0)).get(0);
        this.cache = cache;
        this.frames = frames;
        this.dimensions =
                column.isCamera() ? 3 * SIGNATURE_SIDE * SIGNATURE_SIDE : column.isNumeric() ? firstLength() : 0;
        if (dimensions == 0 || dimensions > MAX_DIMENSIONS || rows.rows() > Integer.MAX_VALUE) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/column",
                    "Column '%s', of type %s, has %d rows of %d numbers. Search a camera, or up to 2^31 rows of 1 to %d numbers."
                            .formatted(name, Types.describe(column.type()), rows.rows(), dimensions, MAX_DIMENSIONS));
        }
    }

    int rows() {
        return (int) rows.rows();
    }

    int dimensions() {
        return dimensions;
    }

    private int firstLength() {
        Slots slots = slots(0, (int) Math.min(rows.rows(), column.isTensor() ? 1 : ROWS_TO_FIND_LENGTH));
        DoubleArrayList numbers = new DoubleArrayList();
        for (int slot = 0; slot < slots.count() && numbers.isEmpty(); slot++) {
            slots.numbers(slot, numbers);
        }
        return numbers.size();
    }

    private Slots slots(long first, int count) {
        return Slots.of(rows, first, count, cache);
    }

    /** A row that is null, not finite or undecodable gets NaN throughout. */
    void write(int first, int count, FloatBuffer into) {
        float[] absent = new float[dimensions];
        Arrays.fill(absent, Float.NaN);
        for (int done = 0; done < count; done += FRAMES_AT_ONCE) {
            Slots slots = slots((long) first + done, Math.min(FRAMES_AT_ONCE, count - done));
            if (column.isCamera()) {
                slots.inspect(frames, (rgb, size) -> Thumbnails.of(rgb, size, SIGNATURE_SIDE), fault -> absent)
                        .forEach(signature -> into.put(signature.orElse(absent)));
            } else {
                writeNumbers(slots, absent, into);
            }
        }
    }

    private void writeNumbers(Slots slots, float[] absent, FloatBuffer into) {
        DoubleArrayList numbers = new DoubleArrayList();
        float[] vector = new float[dimensions];
        for (int slot = 0; slot < slots.count(); slot++) {
            slots.numbers(slot, numbers);
            if (!numbers.isEmpty() && numbers.size() != dimensions) {
                throw new WindrowException(
                        ErrorCode.INVALID_DATA,
                        "Column '%s' has rows of %d and of %d numbers. Search a column of one length."
                                .formatted(column.name(), dimensions, numbers.size()));
            }
            boolean finite = !numbers.isEmpty();
            for (int i = 0; i < numbers.size(); i++) {
                vector[i] = (float) numbers.getDouble(i);
                finite &= Float.isFinite(vector[i]);
            }
            into.put(finite ? vector : absent);
        }
    }
}
