package io.windrow.engine.cache;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.TableSnapshot;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.nio.ByteBuffer;
import java.util.function.LongFunction;

/** A column's cells by row id, from the chunks that {@link ColumnCache} has loaded. */
public final class LoadedCells implements LongFunction<ByteBuffer> {
    private final TableSnapshot table;
    private final int chunkRows;
    private final Long2ObjectOpenHashMap<ByteBuffer> chunks;

    LoadedCells(TableSnapshot table, int chunkRows, Long2ObjectOpenHashMap<ByteBuffer> chunks) {
        this.table = table;
        this.chunkRows = chunkRows;
        this.chunks = chunks;
    }

    @Override
    public ByteBuffer apply(long rowId) {
        ByteBuffer cell = ColumnChunk.cell(chunks.get(rowId / chunkRows), (int) (rowId % chunkRows));
        if (cell == null) {
            throw new WindrowException(
                    ErrorCode.SOURCE_CHANGED,
                    "Row %d of table '%s' is gone from snapshot %d. Restore the table, or pin the dataset again."
                            .formatted(
                                    rowId,
                                    table.source().table(),
                                    table.source().snapshot()));
        }
        return cell;
    }

    /**
     * Puts the tensors of the rows {@code rowIds[from]} up to {@code rowIds[to - 1]} into a heap buffer. Each id is the
     * one before it or the next. It puts nothing, and gives false, unless all are whole and in one chunk.
     */
    public boolean putWhole(long[] rowIds, int from, int to, int tensorBytes, ByteBuffer into) {
        long first = rowIds[from];
        int rows = (int) (rowIds[to - 1] - first + 1);
        int cellBytes = 1 + tensorBytes;
        ByteBuffer span = ColumnChunk.cells(chunks.get(first / chunkRows), (int) (first % chunkRows), rows);
        if (span == null || span.remaining() != rows * cellBytes) {
            return false;
        }
        byte[] cells = new byte[rows * cellBytes];
        span.get(cells);
        for (int at = 0; at < cells.length; at += cellBytes) {
            if (cells[at] != CellCodec.WHOLE) {
                return false;
            }
        }
        byte[] target = into.array();
        int at = into.arrayOffset() + into.position();
        into.position(into.position() + (to - from) * tensorBytes);
        for (int slot = from; slot < to; slot++, at += tensorBytes) {
            System.arraycopy(cells, (int) (rowIds[slot] - first) * cellBytes + 1, target, at, tensorBytes);
        }
        return true;
    }
}
