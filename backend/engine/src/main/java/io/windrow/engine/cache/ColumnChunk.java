package io.windrow.engine.cache;

import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a cached chunk: all its cells, then the offset of each cell and of the end, then the number of cells.
 */
final class ColumnChunk {
    /** Part of every key. Raise it when the layout of a chunk or a cell changes. */
    static final int FORMAT = 2;

    private final ByteArrayList cells = new ByteArrayList();
    private final IntArrayList starts = new IntArrayList();

    /** Null if the table has no such row. */
    static @Nullable ByteBuffer cell(ByteBuffer chunk, int row) {
        return cells(chunk, row, 1);
    }

    /** The cells of some rows, end to end. Null if they go past the chunk's last row, or the table has none of them. */
    static @Nullable ByteBuffer cells(ByteBuffer chunk, int first, int count) {
        int countAt = chunk.limit() - Integer.BYTES;
        int rows = chunk.getInt(countAt);
        if (first + count > rows) {
            return null;
        }
        int startAt = countAt - (rows - first + 1) * Integer.BYTES;
        int start = chunk.getInt(startAt);
        int end = chunk.getInt(startAt + count * Integer.BYTES);
        return start == end ? null : chunk.slice(start, end - start).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Where to write a row's cell. Rows come in rising order, and those that are passed over stay empty. */
    ByteArrayList begin(int row) {
        while (starts.size() <= row) {
            starts.add(cells.size());
        }
        return cells;
    }

    ByteBuffer finish() {
        ByteBuffer tail =
                ByteBuffer.allocate((starts.size() + 2) * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        tail.asIntBuffer()
                .put(starts.elements(), 0, starts.size())
                .put(cells.size())
                .put(starts.size());
        cells.addElements(cells.size(), tail.array());
        return ByteBuffer.wrap(cells.elements(), 0, cells.size());
    }
}
