package io.windrow.engine.sequences;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.cache.CellCodec;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.tokens.Tokenizers;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** A table's columns as the steps after {@code tokenize} see them. */
final class Inputs {
    private final TableSnapshot table;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final Map<String, ColumnCache.Derivation> tokenized = new LinkedHashMap<>();
    private String tokenizer = Tokenizers.BYTES;

    /** One row's values, by the name of the input column. */
    interface Row {
        @Nullable
        Object get(String column);

        default @Nullable InternalArray list(String column) {
            return (InternalArray) get(column);
        }
    }

    /** Starts with every column but videos. An image is served as the bytes of its file. */
    Inputs(TableSnapshot table) {
        this.table = table;
        table.columns().stream()
                .filter(column -> column.content() != Column.Content.VIDEO)
                .forEach(column -> columns.put(column.name(), column.withContent(Column.Content.VALUE)));
    }

    /** Replaces text columns with their tokens, and returns the step's normal form. */
    SequencesSpec.Tokenize tokenize(SequencesSpec.Tokenize written, SpecNode at, Tokenizers tokenizers) {
        boolean addsSpecialTokens = Boolean.TRUE.equals(written.addSpecialTokens());
        try {
            if (at.field("tokenizer").isSound()) {
                tokenizer = tokenizers.resolve(written.tokenizer());
            }
        } catch (WindrowException e) {
            if (e.code() != ErrorCode.INVALID_SOURCE) {
                throw e;
            }
            at.field("tokenizer").reject("cannot be used. " + e.detail());
        }
        Function<BinaryString, int[]> encoder = tokenizers.of(tokenizer, addsSpecialTokens);
        for (String name : several(
                written.columns(),
                at.field("columns"),
                column -> Types.isText(column.leafType()),
                "a column of text, or of lists of text")) {
            Column text = column(name);
            int depth = text.dimensions().size();
            Column ids =
                    Column.of(text.name(), DataTypes.ARRAY(DataTypes.INT())).inArrays(text.dimensions());
            columns.put(text.name(), ids);
            tokenized.put(
                    text.name(),
                    new ColumnCache.Derivation(
                            tokenizer + addsSpecialTokens, ids, value -> encode(value, depth, encoder)));
        }
        return new SequencesSpec.Tokenize(
                tokenizer, tokenized.keySet().stream().sorted().toList(), addsSpecialTokens ? true : null);
    }

    private static Object encode(Object value, int depth, Function<BinaryString, int[]> encoder) {
        if (depth == 0) {
            return new GenericArray(encoder.apply((BinaryString) value));
        }
        InternalArray list = (InternalArray) value;
        return new GenericArray(IntStream.range(0, list.size())
                .mapToObj(i -> list.isNullAt(i)
                        ? null
                        : encode(depth == 1 ? list.getString(i) : list.getArray(i), depth - 1, encoder))
                .toArray());
    }

    TableSnapshot table() {
        return table;
    }

    Set<String> names() {
        return columns.keySet();
    }

    Column column(String name) {
        return Objects.requireNonNull(columns.get(name), name);
    }

    boolean isTokenized(String name) {
        return tokenized.containsKey(name);
    }

    /** The columns whose tokens are kept in the column cache. Byte tokens are cheap, so they are not kept. */
    Set<String> cachedTokens() {
        return tokenizer.equals(Tokenizers.BYTES) ? Set.of() : tokenized.keySet();
    }

    /** The named column. If there is none that fits, it notes a fault and returns null. */
    @Nullable
    Column one(@Nullable String name, SpecNode at, Predicate<Column> fits, String expected) {
        Column column = name == null ? null : columns.get(name);
        if (column == null || !fits.test(column)) {
            List<String> choices =
                    columns.values().stream().filter(fits).map(Column::name).toList();
            at.expected(
                    expected + (choices.isEmpty() ? ", of which the table has none" : ": " + Wording.names(choices)));
            return null;
        }
        return column;
    }

    /** Checks a list of column names, and returns those that are right. */
    List<String> several(List<String> names, SpecNode at, Predicate<Column> fits, String expected) {
        if (names.isEmpty()) {
            at.expected("a list with at least one column");
        }
        Set<String> found = new LinkedHashSet<>();
        at.forEach(names, (name, item) -> {
            if (one(name, item, fits, expected) != null && !found.add(name)) {
                item.reject("repeats %s. List each column once.".formatted(item.json()));
            }
        });
        return List.copyOf(found);
    }

    List<String> lists(List<String> names, SpecNode at) {
        return several(
                names,
                at,
                column -> !column.dimensions().isEmpty() && !column.leafType().is(DataTypeRoot.BLOB),
                "a list column");
    }

    /** The columns that a scan must read for {@link #of(RowCursor, List, ColumnCache)}. */
    List<String> scanned(Collection<String> needed) {
        return needed.stream()
                .distinct()
                .filter(name -> !cachedTokens().contains(name))
                .toList();
    }

    /** A view of the row that the cursor is currently at. */
    Row of(RowCursor cursor, List<String> scanned, ColumnCache cache) {
        Map<String, Supplier<@Nullable Object>> values = new HashMap<>();
        for (String name : scanned) {
            InternalRow.FieldGetter getter =
                    InternalRow.createFieldGetter(table.column(name).type(), scanned.indexOf(name));
            values.put(name, () -> derived(name, getter.getFieldOrNull(cursor.row())));
        }
        for (String name : cachedTokens()) {
            LongFunction<ByteBuffer> cells = cache.inOrder(table, table.column(name), tokenized.get(name));
            CellCodec codec = CellCodec.of(column(name), table.blobs());
            values.put(name, () -> ((GenericRow) codec.decode(cells.apply(cursor.rowId()))).getField(0));
        }
        return name -> Objects.requireNonNull(values.get(name), name).get();
    }

    /** Random access to rows, by their position in {@code rowIds}. A column is opened when it is first asked for. */
    IntFunction<Row> of(long[] rowIds, ColumnCache cache) {
        Map<String, IntFunction<@Nullable Object>> opened = new HashMap<>();
        return place -> name -> opened.computeIfAbsent(name, unused -> open(name, rowIds, cache))
                .apply(place);
    }

    private IntFunction<@Nullable Object> open(String name, long[] rowIds, ColumnCache cache) {
        if (cachedTokens().contains(name)) {
            LongFunction<ByteBuffer> cells = cache.open(table, table.column(name), tokenized.get(name), rowIds);
            CellCodec codec = CellCodec.of(column(name), table.blobs());
            return place -> ((GenericRow) codec.decode(cells.apply(rowIds[place]))).getField(0);
        }
        Slots slots = new Slots(
                (OutputColumn.Stored) OutputColumn.plain(ColumnRead.plain(table, table.column(name)), rowIds), cache);
        return place -> derived(name, slots.object(place));
    }

    private @Nullable Object derived(String name, @Nullable Object stored) {
        ColumnCache.Derivation derivation = tokenized.get(name);
        return derivation == null || stored == null
                ? stored
                : derivation.change().apply(stored);
    }
}
