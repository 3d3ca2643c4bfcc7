package io.windrow.engine.sequences;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.jspecify.annotations.Nullable;

/** A spec's {@code chunk}: how a row is cut into pieces. */
record Chunking(
        List<String> columns, int maxLength, @Nullable Column blockLengths, List<String> blockColumns) {
    /** The ranges of a row's elements and blocks that one sample has. The ends are exclusive. */
    record Piece(int number, int start, int end, int firstBlock, int endBlock) {
        static final Piece WHOLE = new Piece(0, 0, 0, 0, 0);
        static final int BYTES = 5 * Integer.BYTES;

        static Piece at(ByteBuffer bytes, int at) {
            return new Piece(
                    bytes.getInt(at),
                    bytes.getInt(at + 4),
                    bytes.getInt(at + 8),
                    bytes.getInt(at + 12),
                    bytes.getInt(at + 16));
        }

        void putInto(ByteBuffer bytes) {
            bytes.putInt(number).putInt(start).putInt(end).putInt(firstBlock).putInt(endBlock);
        }
    }

    static Chunking check(SequencesSpec.Chunk written, SpecNode at, Inputs inputs) {
        List<String> columns = inputs.lists(written.columns(), at.field("columns"));
        Column lengths = written.blockLengths() == null
                ? null
                : inputs.one(
                        written.blockLengths(),
                        at.field("block_lengths"),
                        column -> column.dimensions().size() == 1 && Types.isInteger(column.leafType()),
                        "a list column of whole numbers");
        List<String> perBlock = SpecRecords.orEmpty(written.blockColumns());
        Chunking chunking = new Chunking(
                columns,
                written.maxLength(),
                lengths,
                perBlock.isEmpty() ? perBlock : inputs.lists(perBlock, at.field("block_columns")));
        if (chunking.reads().stream().distinct().count() < chunking.reads().size()) {
            at.reject("names a column twice. Give each one part: columns, block_lengths or block_columns.");
        }
        return chunking;
    }

    List<String> reads() {
        return Stream.of(columns.stream(), Stream.ofNullable(blockLengths).map(Column::name), blockColumns.stream())
                .flatMap(Function.identity())
                .toList();
    }

    /** Cuts a row into pieces. It throws {@link IllegalArgumentException} if the row's lengths disagree. */
    List<Piece> cut(Inputs.Row row) {
        int length = size(row, columns.get(0));
        requireSizes(row, columns, length, "'" + columns.get(0) + "' has");
        int[] blocks = blockLengths == null ? null : blocks(row, blockLengths, length);
        int blockCount = blocks == null ? length : blocks.length;
        requireSizes(row, blockColumns, blockCount, "the blocks are");
        List<Piece> pieces = new ArrayList<>();
        int start = 0;
        int end = 0;
        int firstBlock = 0;
        for (int block = 0; block < blockCount; block++) {
            int size = blocks == null ? 1 : blocks[block];
            // An empty block stays with a neighbour, since no piece is empty.
            if (end > start && size > 0 && (long) end - start + size > maxLength) {
                pieces.add(new Piece(pieces.size(), start, end, firstBlock, block));
                start = end;
                firstBlock = block;
            }
            end += size;
        }
        if (end > start) {
            pieces.add(new Piece(pieces.size(), start, end, firstBlock, blockCount));
        }
        return pieces;
    }

    private static int[] blocks(Inputs.Row row, Column column, int length) {
        InternalArray list = Objects.requireNonNullElse(row.list(column.name()), new GenericArray(new int[0]));
        long[] lengths = IntStream.range(0, list.size())
                .mapToLong(i -> list.isNullAt(i)
                        ? -1
                        : Types.integerAt(list, i, column.leafType().getTypeRoot()))
                .toArray();
        if (Arrays.stream(lengths).anyMatch(each -> each < 0 || each > length)
                || Arrays.stream(lengths).sum() != length) {
            throw new IllegalArgumentException(
                    "the block lengths in '%s' are %s, which are not lengths that add up to the lists' %d"
                            .formatted(
                                    column.name(),
                                    Wording.brief(ValueWriter.toJson(GenericRow.of(list), 0, column.type())),
                                    length));
        }
        return Arrays.stream(lengths).mapToInt(each -> (int) each).toArray();
    }

    private static void requireSizes(Inputs.Row row, List<String> names, int expected, String other) {
        for (String name : names) {
            if (size(row, name) != expected) {
                throw new IllegalArgumentException("'%s' has %s, and %s %d"
                        .formatted(name, Wording.count(size(row, name), "value"), other, expected));
            }
        }
    }

    private static int size(Inputs.Row row, String column) {
        InternalArray list = row.list(column);
        return list == null ? 0 : list.size();
    }

    /** Restricts an output to the piece's range, if its column is one of those that are cut. */
    Output apply(Output whole) {
        String name = whole.column().name();
        if (!reads().contains(name)) {
            return whole;
        }
        boolean byElement = columns.contains(name);
        Column element = whole.column().element();
        InternalArray.ElementGetter getter = InternalArray.createElementGetter(element.type());
        return new Output(
                element.inArrays(List.of(Column.RAGGED)),
                whole.reads(),
                false,
                (row, piece) -> {
                    InternalArray list = row.list(name);
                    return new GenericArray((byElement
                                    ? IntStream.range(piece.start(), piece.end())
                                    : IntStream.range(piece.firstBlock(), piece.endBlock()))
                            .mapToObj(i -> getter.getElementOrNull(list, i))
                            .toArray());
                },
                (row, piece) -> byElement ? piece.end() - piece.start() : piece.endBlock() - piece.firstBlock());
    }

    SequencesSpec.Chunk normalForm() {
        return new SequencesSpec.Chunk(
                maxLength,
                columns,
                blockLengths == null ? null : blockLengths.name(),
                SpecRecords.unlessEmpty(blockColumns));
    }
}
