package io.windrow.engine.export;

import io.windrow.engine.batch.RowStream;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.files.FlatArrays;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A file's columns, as GluonTS lays them out, and how each is made from a sample. */
final class FileLayout {
    private final List<Column> columns = new ArrayList<>();
    private final List<Function<GenericRow, @Nullable Object>> values = new ArrayList<>();
    private final Map<String, List<Integer>> fixedShapes = new LinkedHashMap<>();
    private long nextIndex;

    /**
     * @param given the samples' columns
     * @param names those to write, in order; the sample's index can be one
     * @param flat those to flatten
     */
    FileLayout(List<Column> given, List<String> names, Set<String> flat) {
        List<String> givenNames = given.stream().map(Column::name).toList();
        for (String name : names) {
            int position = givenNames.indexOf(name);
            if (position < 0) {
                add(Column.of(name, DataTypes.BIGINT()), row -> nextIndex++);
                continue;
            }
            Column column = given.get(position);
            if (column.dimensions().stream().anyMatch(length -> length != Column.RAGGED)) {
                fixedShapes.put(name, column.dimensions());
            }
            if (flat.contains(name) && !givenNames.contains(name + FlatArrays.SHAPE_SUFFIX)) {
                addFlat(column, position);
            } else if (column.isCamera()) {
                add(PlainValues.columnOf(column), row -> Grid.nest(row.getArray(position), column));
            } else {
                UnaryOperator<@Nullable Object> plain = PlainValues.converter(column.type());
                add(PlainValues.columnOf(column), row -> plain.apply(row.getField(position)));
            }
        }
    }

    private void addFlat(Column column, int position) {
        Column flat = new Column(column.name(), DataTypes.ARRAY(column.leafType()), List.of(), column.content());
        Column shapes = Column.of(column.name() + FlatArrays.SHAPE_SUFFIX, DataTypes.ARRAY(DataTypes.BIGINT()));
        if (column.isCamera()) {
            GenericArray shape = new GenericArray(
                    column.dimensions().stream().mapToLong(Integer::longValue).toArray());
            add(flat, row -> row.getField(position));
            add(shapes, row -> shape);
            return;
        }
        add(flat, row -> row.getField(position) instanceof InternalArray array ? Grid.flatten(array, column) : null);
        add(shapes, row -> row.getField(position) instanceof InternalArray array ? shapeOf(array, column) : null);
    }

    private static GenericArray shapeOf(InternalArray array, Column column) {
        int[] shape = Grid.shapeOf(array, column);
        if (shape == null) {
            throw new WindrowException(
                    ErrorCode.INVALID_DATA,
                    "A value of column '%s' has a null where a list should be, so it cannot be flattened. Give the column a value in null_values, or set flatten_arrays to false."
                            .formatted(column.name()));
        }
        return new GenericArray(Arrays.stream(shape).asLongStream().toArray());
    }

    private void add(Column column, Function<GenericRow, @Nullable Object> value) {
        columns.add(column);
        values.add(value);
    }

    /**
     * The columns in which every value is a rectangular array of numbers. Where the type does not promise that, the
     * samples are read to find out.
     */
    static Set<String> tensors(List<Column> columns, Function<Set<String>, RowStream> samples, Progress progress) {
        Set<String> tensors = new HashSet<>();
        Set<String> doubtful = new HashSet<>();
        columns.stream()
                .filter(Grid::mayHold)
                .forEach(column ->
                        (column.dimensions().lastIndexOf(Column.RAGGED) > 0 ? doubtful : tensors).add(column.name()));
        if (!doubtful.isEmpty()) {
            try (RowStream rows = samples.apply(Set.copyOf(doubtful))) {
                for (GenericRow row = rows.next(); row != null && !doubtful.isEmpty(); row = rows.next()) {
                    progress.checkCancelled();
                    for (int i = 0; i < row.getFieldCount(); i++) {
                        Column column = rows.columns().get(i);
                        if (doubtful.contains(column.name())
                                && row.getField(i) instanceof InternalArray array
                                && Grid.shapeOf(array, column) == null) {
                            doubtful.remove(column.name());
                        }
                    }
                }
            }
        }
        tensors.addAll(doubtful);
        return tensors;
    }

    List<Column> columns() {
        return columns;
    }

    /** Schema metadata with the columns' fixed shapes, from which an import restores them. */
    Map<String, String> metadata() {
        return fixedShapes.isEmpty()
                ? Map.of()
                : Map.of(FlatArrays.FIXED_SHAPES, JsonMapper.shared().writeValueAsString(fixedShapes));
    }

    FileLayout startingAt(long sample) {
        nextIndex = sample;
        return this;
    }

    /** Converts a sample into a row of the file. Samples must come in order, because it counts their indices. */
    GenericRow rowOf(GenericRow sample) {
        GenericRow row = new GenericRow(values.size());
        for (int i = 0; i < values.size(); i++) {
            row.setField(i, values.get(i).apply(sample));
        }
        return row;
    }
}
