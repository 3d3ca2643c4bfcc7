package io.windrow.engine.formats.files;

import io.windrow.engine.formats.source.Source;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.RowAdapter;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Restores arrays of several dimensions. GluonTS stores them flat, with their shape in a second column. */
public final class FlatArrays {
    public static final String SHAPE_SUFFIX = "._np_shape";
    /** The key of an export's metadata that gives each column's fixed lengths, as JSON. */
    public static final String FIXED_SHAPES = "windrow.shapes";

    private static final int MOST_DIMENSIONS = 16;

    private FlatArrays() {}

    static SurveyedFile restore(SurveyedFile file) throws IOException {
        Map<String, Integer> shapeColumns = new HashMap<>();
        for (Column column : file.columns()) {
            int position = file.positionOf(column.name() + SHAPE_SUFFIX);
            Column shapes = position < 0 ? null : file.columns().get(position);
            if (shapes != null
                    && column.dimensions().size() == 1
                    && shapes.dimensions().size() == 1
                    && Types.isInteger(shapes.leafType())) {
                shapeColumns.put(column.name(), position);
            }
        }
        JsonNode fixed = fixedShapes(file);
        if (shapeColumns.isEmpty() && fixed.isEmpty()) {
            return file;
        }
        List<Column> columns = new ArrayList<>();
        List<InternalRow.FieldGetter> getters = new ArrayList<>();
        for (int position = 0; position < file.columns().size(); position++) {
            if (shapeColumns.containsValue(position)) {
                continue;
            }
            Column column = file.columns().get(position);
            InternalRow.FieldGetter getter = InternalRow.createFieldGetter(column.type(), position);
            List<Integer> lengths = fixed.path(column.name())
                    .valueStream()
                    .map(length -> length.asInt(Column.RAGGED))
                    .toList();
            Integer shapes = shapeColumns.get(column.name());
            if (shapes != null) {
                Column flat = column;
                InternalRow.FieldGetter flatGetter = getter;
                int rank = lengths.isEmpty() ? rank(file, shapes) : lengths.size();
                getter = row -> nested(
                        (GenericArray) flatGetter.getFieldOrNull(row), shapeIn(row, shapes, file), rank, flat, file);
                column = Column.of(column.name(), Types.nested(column.leafType(), rank));
            }
            columns.add(column);
            getters.add(getter);
        }
        SurveyedFile nested = file.map(
                columns,
                row -> GenericRow.of(getters.stream()
                        .map(getter -> getter.getFieldOrNull(row))
                        .toArray()));
        List<Column> shaped = columns.stream()
                .map(column -> withShape(column, fixed.path(column.name())))
                .toList();
        return nested.map(
                shaped,
                RowAdapter.between(
                        columns,
                        shaped,
                        "the metadata of '%s'".formatted(file.file().path())));
    }

    private static Column withShape(Column column, JsonNode lengths) {
        return lengths.isArray() && lengths.size() == column.dimensions().size()
                ? column.withShape(lengths.valueStream()
                        .map(length -> Math.max(Column.RAGGED, length.asInt(Column.RAGGED)))
                        .toList())
                : column;
    }

    private static JsonNode fixedShapes(SurveyedFile file) {
        try {
            return JsonMapper.shared().readTree(file.metadata().getOrDefault(FIXED_SHAPES, "{}"));
        } catch (JacksonException e) {
            throw Source.invalid("The metadata %s of '%s' is not JSON. Export the file again."
                    .formatted(FIXED_SHAPES, file.file().path()));
        }
    }

    private static int rank(SurveyedFile file, int shapes) throws IOException {
        try (FileRows rows = file.open()) {
            for (InternalRow row = rows.next(); row != null; row = rows.next()) {
                if (!row.isNullAt(shapes)) {
                    return Math.max(
                            1, Math.min(MOST_DIMENSIONS, row.getArray(shapes).size()));
                }
            }
        }
        return 1;
    }

    private static List<Long> shapeIn(InternalRow row, int position, SurveyedFile file) {
        if (row.isNullAt(position)) {
            return List.of();
        }
        InternalArray shape = row.getArray(position);
        DataTypeRoot type = file.columns().get(position).leafType().getTypeRoot();
        return IntStream.range(0, shape.size())
                .mapToObj(i -> shape.isNullAt(i) ? -1 : Types.integerAt(shape, i, type))
                .toList();
    }

    private static @Nullable GenericArray nested(
            @Nullable GenericArray flat, List<Long> shape, int rank, Column column, SurveyedFile file) {
        if (flat == null) {
            return null;
        }
        double size = shape.stream()
                .mapToDouble(length -> length < 0 ? Double.NaN : length)
                .reduce(1, (a, b) -> a * b);
        double lists = shape.stream().mapToDouble(length -> Math.max(1, length)).reduce(1, (a, b) -> a * b);
        if (shape.size() != rank || size != flat.size() || lists > Math.max(size, 1 << 16)) {
            throw Source.invalid(
                    "In '%s', column '%s' has %d values with the shape %s, which should have %d dimensions that multiply to that. Write the file again."
                            .formatted(file.file().path(), column.name(), flat.size(), Wording.brief(shape), rank));
        }
        return TensorShape.rowMajor(shape.stream().map(Long::intValue).toList()).nest(flat.toObjectArray());
    }
}
