package io.windrow.engine.batch;

import io.windrow.engine.cache.CellCodec;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.cache.LoadedCells;
import io.windrow.engine.cache.TensorCells;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Types;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of a {@link OutputColumn.Stored} column by slot, with labels, pad values and null values filled in.
 * It is not thread-safe.
 */
public final class Slots {
    /** Up to this size, finding a cell takes longer than copying it twice, so neighbouring cells are read at once. */
    private static final int SMALL_TENSOR_BYTES = 512;

    private static final int LONGEST_RANGE = 256;

    private final OutputColumn.Stored stored;
    private final ColumnCache cache;
    private final long[] rowIds;
    private final List<Source> sources = new ArrayList<>();

    private record Source(
            ColumnRead read, CellCodec codec, LoadedCells cells, ByteBuffer padCell, ByteBuffer nullCell) {}

    public Slots(OutputColumn.Stored stored, ColumnCache cache) {
        this.stored = stored;
        this.cache = cache;
        this.rowIds = stored.rowIds();
        for (ColumnRead read : stored.reads()) {
            long[] own = stored.rowIdsOf(sources.size());
            CellCodec codec = CellCodec.of(read.column(), read.table().blobs());
            Function<@Nullable Fill, ByteBuffer> cellOf =
                    fill -> codec.cellOf(fill == null || read.column().isCamera() ? null : fill.value());
            sources.add(new Source(
                    read,
                    codec,
                    cache.open(read.table(), read.column(), null, own),
                    cellOf.apply(read.padValue()),
                    cellOf.apply(read.nullValue())));
        }
    }

    /** The slots of the source's first column, for {@code count} rows from {@code first} on. */
    public static Slots of(BatchSource source, long first, int count, ColumnCache cache) {
        return new Slots((OutputColumn.Stored) source.plan(first, count).get(0), cache);
    }

    public int count() {
        return rowIds.length;
    }

    /** Equal for slots that hold the same row. */
    long identity(int slot) {
        return rowIds[slot] * sources.size() + stored.readOf(slot);
    }

    private Source source(int slot) {
        return sources.get(stored.readOf(slot));
    }

    public InternalRow value(int slot) {
        return source(slot).codec().decode(cell(slot));
    }

    public @Nullable Object object(int slot) {
        return ((GenericRow) value(slot)).getField(0);
    }

    ByteBuffer cell(int slot) {
        Source source = source(slot);
        long rowId = rowIds[slot];
        if (rowId == OutputColumn.Stored.PAD) {
            return source.padCell();
        }
        ByteBuffer cell = rowId >= 0
                ? source.cells().apply(rowId)
                : source.codec().cellOf(source.read().label(rowId).value());
        return switch (cell.get(0)) {
            case CellCodec.NULL -> source.nullCell();
            case CellCodec.PARTLY_NULL -> ((TensorCells) source.codec()).fillNulls(cell, source.nullCell());
            case CellCodec.MISSHAPEN ->
                throw invalid(
                        slot,
                        "does not have the column's shape "
                                + source.read().column().dimensions());
            default -> cell;
        };
    }

    /** Replaces a list's content with the numbers in a slot, at any depth, and NaN for each null among them. */
    public void numbers(int slot, DoubleArrayList into) {
        into.clear();
        if (source(slot).codec() instanceof TensorCells tensors) {
            tensors.addNumbers(cell(slot), into);
        } else {
            flatten(value(slot), 0, stored.read().column().type(), into);
        }
    }

    /** Puts the numbers of all slots of a tensor into a heap buffer, as Arrow lays them out. Gives those that are null. */
    BitSet putNumbers(TensorCells layout, ByteBuffer into) {
        int tensorBytes = layout.elements() * layout.elementBytes();
        BitSet nulls = new BitSet();
        for (int slot = 0; slot < rowIds.length; ) {
            int end = tensorBytes <= SMALL_TENSOR_BYTES ? endOfRange(slot) : slot + 1;
            if (end - slot > 1 && source(slot).cells().putWhole(rowIds, slot, end, tensorBytes, into)) {
                slot = end;
            }
            for (; slot < end; slot++) {
                ByteBuffer cell = cell(slot);
                byte status = cell.get(0);
                if (status != CellCodec.NULL) {
                    into.put(into.position(), cell, 1, tensorBytes).position(into.position() + tensorBytes);
                }
                for (int i = 0; status != CellCodec.WHOLE && i < layout.elements(); i++) {
                    nulls.set(slot * layout.elements() + i, layout.isNull(cell, i));
                    if (status == CellCodec.NULL) {
                        layout.putBlank(into);
                    }
                }
            }
        }
        return nulls;
    }

    /** The end of the slots from this one on in which each has the row of the one before, or the next row. */
    private int endOfRange(int first) {
        int limit = rowIds[first] < 0 ? first : Math.min(rowIds.length, first + LONGEST_RANGE);
        int[] reads = stored.readOfSlot();
        int end = first + 1;
        while (end < limit
                && (rowIds[end] == rowIds[end - 1] || rowIds[end] == rowIds[end - 1] + 1)
                && (reads.length == 0 || reads[end] == reads[first])) {
            end++;
        }
        return end;
    }

    /** The numbers of all slots of a tensor, end to end, with NaN for each null. */
    public double[] allNumbers() {
        TensorCells layout = new TensorCells(stored.read().column());
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(count(), layout.elements() * layout.elementBytes()))
                .order(ByteOrder.LITTLE_ENDIAN);
        BitSet nulls = putNumbers(layout, bytes);
        double[] all = layout.asDoubles(bytes.flip());
        nulls.stream().forEach(position -> all[position] = Double.NaN);
        return all;
    }

    private static void flatten(DataGetters row, int i, DataType type, DoubleArrayList into) {
        DataType element = Types.elementOf(type);
        if (element == null) {
            into.add(row.isNullAt(i) ? Double.NaN : Types.numberAt(row, i, type));
        } else if (!row.isNullAt(i)) {
            InternalArray array = Types.arrayAt(row, i, type);
            for (int position = 0; position < array.size(); position++) {
                flatten(array, position, element, into);
            }
        }
    }

    /** The picture in a camera's slot. Null if it has none, and then {@link #level} fills the frame. */
    public @Nullable FrameRequest frame(int slot) {
        InternalRow value = value(slot);
        ColumnRead read = source(slot).read();
        if (read.column().type().is(DataTypeRoot.BLOB)) {
            return value.isNullAt(0)
                    ? null
                    : new FrameRequest(read.table().blobs().frame(value.getBlob(0)), read.pixels());
        }
        byte[] file = InlinePictures.fileIn(value, read.column().type());
        return file == null
                ? null
                : new FrameRequest(FrameRef.still(inline(read, rowIds[slot], file.length, cache)), read.pixels());
    }

    private static MediaSource inline(ColumnRead read, long rowId, long length, ColumnCache cache) {
        Column column = read.column();
        return new InlinePictures.Source(
                Digest.of(read.table().identity(), column.name(), rowId),
                "row %d of column '%s'".formatted(rowId, column.name()),
                length,
                () -> Objects.requireNonNull(InlinePictures.fileIn(
                        CellCodec.of(column, read.table().blobs())
                                .decode(cache.open(read.table(), column, new long[] {rowId})
                                        .apply(rowId)),
                        column.type())));
    }

    /** The value of every pixel of a frame that has no picture. */
    int level(int slot) {
        ColumnRead read = source(slot).read();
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

    /**
     * Applies {@code use} to each slot's picture as RGB, bypassing the frame cache. A slot without a picture gives an empty
     * result, and a damaged picture gives {@code ofFault}.
     */
    public <T> List<Optional<T>> inspect(
            FrameReader frames, FrameReader.PictureUse<T> use, Function<String, T> ofFault) {
        List<Optional<FrameRequest>> requests = requests();
        Iterator<T> results = frames.inspectAll(
                        requests.stream()
                                .flatMap(Optional::stream)
                                .map(request -> new FrameRequest(
                                        request.frame(), request.settings().inColours()))
                                .toList(),
                        use,
                        ofFault)
                .iterator();
        return requests.stream()
                .map(request -> request.map(unused -> results.next()))
                .toList();
    }

    private List<Optional<FrameRequest>> requests() {
        return IntStream.range(0, count())
                .mapToObj(slot -> Optional.ofNullable(frame(slot)))
                .toList();
    }

    /**
     * Applies {@code use} to each slot's picture, in order. A slot without a picture gets a frame of its fill value.
     */
    public <T> List<T> pictures(
            BiFunction<List<FrameRequest>, FrameReader.PictureUse<T>, List<T>> reader, FrameReader.PictureUse<T> use) {
        ColumnRead read = stored.read();
        List<Optional<FrameRequest>> requests = requests();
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
                        : filled.computeIfAbsent(
                                level(slot),
                                level -> use.apply(
                                        ByteBuffer.wrap(read.filled(level, Math.toIntExact(read.frameBytes()))),
                                        read.frameSize())))
                .toList();
    }

    WindrowException invalid(int slot, String fault) {
        ColumnRead read = source(slot).read();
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
