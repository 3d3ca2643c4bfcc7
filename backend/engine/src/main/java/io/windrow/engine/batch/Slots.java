package io.windrow.engine.batch;

import io.windrow.engine.cache.CellCodec;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.cache.TensorCells;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRequest;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** The cells behind a stored column's slots, with pad and null values in place. One thread uses an instance. */
public final class Slots {
    private final ColumnRead read;
    private final long[] rowIds;
    private final CellCodec codec;
    private final LongFunction<ByteBuffer> cells;
    private final ByteBuffer padCell;
    private final ByteBuffer nullCell;

    public Slots(OutputColumn.Stored stored, ColumnCache cache) {
        this.read = stored.read();
        this.rowIds = stored.rowIds();
        this.codec = CellCodec.of(read.column(), read.table().blobs());
        this.cells = cache.open(read.table(), read.column(), rowIds);
        this.padCell = cellOf(read.padValue());
        this.nullCell = cellOf(read.nullValue());
    }

    private ByteBuffer cellOf(@Nullable Fill fill) {
        return codec.cellOf(fill == null || read.column().isCamera() ? null : fill.value());
    }

    public int count() {
        return rowIds.length;
    }

    long rowId(int slot) {
        return rowIds[slot];
    }

    public InternalRow value(int slot) {
        return codec.decode(cell(slot));
    }

    public ByteBuffer cell(int slot) {
        if (rowIds[slot] == OutputColumn.Stored.PAD) {
            return padCell;
        }
        ByteBuffer cell = cells.apply(rowIds[slot]);
        return switch (cell.get(0)) {
            case CellCodec.NULL -> nullCell;
            case CellCodec.PARTLY_NULL -> ((TensorCells) codec).fillNulls(cell, nullCell);
            case CellCodec.MISSHAPEN -> throw misshapen(slot);
            default -> cell;
        };
    }

    /** A camera's picture, or null where {@link #level} fills the frame. */
    public @Nullable FrameRequest frame(int slot) {
        InternalRow value = value(slot);
        return value.isNullAt(0) ? null : new FrameRequest(read.table().blobs().frame(value.getBlob(0)), read.pixels());
    }

    /** The value of every byte of a frame that has no picture. */
    int level(int slot) {
        Fill fill = rowIds[slot] == OutputColumn.Stored.PAD ? read.padValue() : read.nullValue();
        if (fill == null) {
            throw new WindrowException(
                    ErrorCode.INVALID_DATA,
                    "Column '%s' has no frame in row %d of table '%s'. Give it a value in null_values, such as 0 for black."
                            .formatted(
                                    read.column().name(),
                                    rowIds[slot],
                                    read.table().source().table()));
        }
        return fill.json().asInt();
    }

    /** A camera's pictures, in the order of their slots, each made into something. */
    <T> List<T> pictures(
            BiFunction<List<FrameRequest>, FrameReader.PictureUse<T>, List<T>> reader, FrameReader.PictureUse<T> use) {
        List<Optional<FrameRequest>> requests = IntStream.range(0, count())
                .mapToObj(slot -> Optional.ofNullable(frame(slot)))
                .toList();
        Iterator<T> decoded = reader.apply(
                        requests.stream().flatMap(Optional::stream).toList(), (rgb, size) -> {
                            read.requireSize(size);
                            return use.apply(rgb, size);
                        })
                .iterator();
        Map<Integer, T> filled = new HashMap<>();
        return IntStream.range(0, count())
                .mapToObj(slot -> requests.get(slot).isPresent()
                        ? decoded.next()
                        : filled.computeIfAbsent(level(slot), level -> {
                            byte[] rgb =
                                    new byte[Math.toIntExact(read.frameSize().rgbBytes())];
                            Arrays.fill(rgb, level.byteValue());
                            return use.apply(ByteBuffer.wrap(rgb), read.frameSize());
                        }))
                .toList();
    }

    WindrowException misshapen(int slot) {
        return invalid(slot, "does not have the column's shape " + read.column().dimensions());
    }

    WindrowException invalid(int slot, String fault) {
        return new WindrowException(
                ErrorCode.INVALID_DATA,
                "The value of column '%s' in row %d of table '%s' %s. Mend the row, or leave it out with where."
                        .formatted(
                                read.column().name(),
                                rowIds[slot],
                                read.table().source().table(),
                                fault));
    }
}
